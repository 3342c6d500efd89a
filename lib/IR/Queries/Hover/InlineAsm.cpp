#include "Codegen/AsmExpansion.h"
#include "Queries/Hover/Sections.h"
#include "Rules/Asm/Statement.h"
#include "Rules/Backend/Isolate.h"
#include "Syntax/QuotedString.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

namespace {

std::string codeOf(Type type) {
  return type ? Markdown::code(llvm::formatv("{0}", type).str()) : "";
}

Type elementTypeOf(const AsmStatement &statement, size_t operand) {
  ArrayAttr entries = statement.op.getOperandAttrsAttr();
  size_t index = operand + statement.attrsShift();
  auto entry = entries && index < entries.size()
                   ? dyn_cast<DictionaryAttr>(entries[index])
                   : nullptr;
  auto type = entry ? entry.getAs<TypeAttr>("elementtype") : nullptr;
  return type ? type.getValue() : Type();
}

/// The cells for the value and the type of the `index`th direct output.
std::pair<std::string, std::string>
describeOutput(const AsmStatement &statement, size_t index) {
  if (!statement.resultFits(statement.outputCount()))
    return {"the result", ""};
  if (auto fields = dyn_cast<LLVM::LLVMStructType>(statement.resultType()))
    return {"field " + std::to_string(index) + " of the result",
            codeOf(fields.getBody()[index])};
  return {"the result", codeOf(statement.resultType())};
}

void showTable(Markdown &out, const AsmStatement &statement, StringRef spelling,
               StringRef triple, std::optional<size_t> marked) {
  std::vector<std::vector<std::string>> rows = {
      {"", "Constraint", "Meaning", "Value", "Type", "elementtype"}};
  size_t operand = 0;
  size_t output = 0;
  for (auto [index, constraint] : llvm::enumerate(statement.constraints)) {
    std::string name = constraint.kind == Constraint::Clobber
                           ? ""
                           : Markdown::code("$" + std::to_string(index));
    std::vector<std::string> row = {
        index == marked ? "▶ " + name : name,
        Markdown::code(constraint.range.in(spelling)),
        Markdown::escaped(describeConstraint(constraint, triple)),
        "",
        "",
        ""};
    if (constraint.givesResult()) {
      std::tie(row[3], row[4]) = describeOutput(statement, output++);
    } else if (constraint.takesOperand() &&
               operand < statement.op->getNumOperands()) {
      row[3] = Markdown::code(
          statement.operandRange(operand).in(statement.source.text()));
      row[4] = codeOf(statement.op->getOperand(operand).getType());
      row[5] = codeOf(elementTypeOf(statement, operand++));
    } else if (constraint.takesOperand()) {
      row[3] = "missing";
    }
    rows.push_back(std::move(row));
  }
  out.table(rows);
}

void showExpansion(HoverContext &context, const AsmStatement &statement,
                   Operation *function, const Target &target) {
  if (!context.isVerified || !function ||
      !context.rules.targets.backendOf(target) || context.crashesTranslator ||
      context.rules.repaired.contains(statement.op) ||
      !statement.isConsistent())
    return;
  const Isolated *isolated = isolateOp(context.rules, statement.op, function);
  std::optional<std::string> expanded =
      isolated ? expandAsm(isolated->ir, target) : std::nullopt;
  if (!expanded || StringRef(*expanded).trim().empty())
    return;
  context.out.paragraph("On " + Markdown::code(target.triple) +
                        ", with registers that it might get:");
  context.out.codeBlock("asm", *expanded);
}

/// Narrows the hover to the constraint or `$N` at the cursor, and gives its
/// number.
std::optional<size_t> focus(HoverContext &context,
                            const AsmStatement &statement, bool isInTemplate) {
  QuotedString string(context.token);
  auto isAt = [&](Range part) {
    Range source = string.sourceOf(part);
    context.range = source.contains(context.offset) ? source : context.range;
    return source.contains(context.offset);
  };
  if (isInTemplate) {
    for (const Placeholder &each : statement.placeholders)
      if (each.kind == Placeholder::Operand && isAt(each.range))
        return each.index;
    return std::nullopt;
  }
  for (auto [index, constraint] : llvm::enumerate(statement.constraints))
    if (isAt(constraint.range))
      return index;
  return std::nullopt;
}

} // namespace

bool explainInlineAsm(HoverContext &context) {
  const ParsedSlice &parsed = context.rules.parsed;
  std::optional<AsmStatement> statement =
      context.op ? AsmStatement::of(parsed, context.op) : std::nullopt;
  if (!statement || !statement->constraintSyntax())
    return false;
  auto isOn = [&](Syntax string) {
    return string && string.front().range() == context.token.range();
  };
  bool isOnName = context.token.range() == statement->nameRange();
  bool isInTemplate = isOn(statement->templateSyntax());
  if (!isOnName && !isInTemplate && !isOn(statement->constraintSyntax()))
    return false;

  // From the text, since a repair may have emptied the op's.
  QuotedString spelling(statement->constraintSyntax().front());
  statement->constraints = parseConstraints(spelling.value());
  Operation *function = context.op->getParentOfType<FunctionOpInterface>();
  Target target = context.rules.targets.of(context.op);

  if (!statement->constraints.empty())
    showTable(context.out, *statement, spelling.value(), target.triple,
              isOnName ? std::nullopt
                       : focus(context, *statement, isInTemplate));
  showExpansion(context, *statement, function, target);
  if (isOnName || context.out.str().empty())
    showLlvmIr(context);
  if (isOnName)
    showOpDocumentation(context.op->getName().getStringRef(), context.out);
  return true;
}

} // namespace llvmlsp
