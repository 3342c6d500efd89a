#include "Codegen/AsmExpansion.h"
#include "Queries/Answers.h"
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

/// Returns the cells for the value and the type of the `index`th direct output.
std::pair<std::string, std::string>
describeOutput(const AsmStatement &statement, size_t index) {
  if (!statement.resultFits(statement.outputCount()))
    return {"the result", ""};
  if (auto fields = dyn_cast<LLVM::LLVMStructType>(statement.resultType()))
    return {"field " + std::to_string(index) + " of the result",
            codeOf(fields.getBody()[index])};
  return {"the result", codeOf(statement.resultType())};
}

std::string tableOf(const AsmStatement &statement, StringRef spelling,
                    StringRef triple) {
  std::vector<std::vector<std::string>> rows = {
      {"", "Constraint", "Meaning", "Value", "Type", "elementtype"}};
  size_t operand = 0;
  size_t output = 0;
  for (auto [index, constraint] : llvm::enumerate(statement.constraints)) {
    std::string name = constraint.kind == Constraint::Clobber
                           ? ""
                           : Markdown::code("$" + std::to_string(index));
    std::vector<std::string> row = {
        name,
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
  // Few statements have an `elementtype`, and a hover is narrow.
  if (llvm::all_of(llvm::drop_begin(rows),
                   [](const auto &row) { return row.back().empty(); }))
    for (std::vector<std::string> &row : rows)
      row.pop_back();
  Markdown out;
  out.table(rows);
  return out.str();
}

/// Returns where the first cell of each constraint's row starts.
SmallVector<Offset> rowsOf(StringRef table) {
  SmallVector<Offset> starts;
  appendLineStarts(table, starts);
  // The first of them is the rule below the header.
  return llvm::map_to_vector(llvm::drop_begin(starts), [](Offset start) {
    return static_cast<Offset>(start + StringRef("| ").size());
  });
}

class AsmExplainer {
public:
  explicit AsmExplainer(HoverContext &context)
      : context(context), out(context.out) {}

  bool explain(const HoverToken &at) {
    if (!at.token.isName() || !isa_and_present<LLVM::InlineAsmOp>(at.op))
      return false;
    if (at.op != op)
      read(at.op);
    if (!statement)
      return false;
    auto isOn = [&](Syntax string) {
      return string && string.front().range() == at.token.range();
    };
    bool isOnTemplate = isOn(statement->templateSyntax());
    bool isOnString = isOnTemplate || isOn(statement->constraintSyntax());
    if (at.token.range() == statement->nameRange() ||
        (isOnString && table.empty())) {
      context.preambles[at.index] = whole;
      return false;
    }
    if (isOnString)
      explainString(at.token, isOnTemplate);
    return isOnString;
  }

private:
  void read(Operation *next) {
    op = next;
    statement.reset();
    std::optional<AsmStatement> found =
        AsmStatement::of(context.rules.parsed, op);
    if (!found || !found->constraintSyntax())
      return;
    statement.emplace(std::move(*found));

    // A repair may have emptied the op's own constraints.
    QuotedString spelling(statement->constraintSyntax().front());
    statement->constraints = parseConstraints(spelling.value());
    Target target = context.rules.targets.of(op);
    table = {};
    if (!statement->constraints.empty()) {
      std::string markdown =
          tableOf(*statement, spelling.value(), target.triple);
      rows = rowsOf(markdown);
      table = out.text(markdown);
    }
    expansion = findExpansion(target);
    whole = out.join(table, expansion);
  }

  HoverText findExpansion(const Target &target) {
    Operation *function = op->getParentOfType<FunctionOpInterface>();
    if (!context.noTranslation.empty() || !function ||
        !context.rules.targets.backendOf(target) ||
        context.rules.repaired.contains(op) || !statement->isConsistent())
      return {};
    const Isolated *isolated = isolateOp(context.rules, op, function);
    if (!isolated)
      return {};
    auto [text, isNew] = expansions.try_emplace({isolated, function});
    if (isNew)
      text->second = out.expansion({isolated->ir, target});
    return text->second;
  }

  /// On a constraint or a `$N`, the hover marks that one's row.
  void explainString(const Token &token, bool isTemplate) {
    QuotedString string(token);
    Offset done = token.offset;
    auto mark = [&](Range part, size_t row) {
      Range source = string.sourceOf(part);
      out.addToken({done, source.begin}, token.range(), whole);
      out.addToken(
          source, source,
          row < rows.size()
              ? out.join(out.withInsertion(table, rows[row], "▶ "), expansion)
              : whole);
      done = source.end;
    };
    if (isTemplate) {
      for (const Placeholder &each : statement->placeholders)
        if (each.kind == Placeholder::Operand)
          mark(each.range, each.index);
    } else {
      for (auto [index, constraint] : llvm::enumerate(statement->constraints))
        mark(constraint.range, index);
    }
    out.addToken({done, token.end()}, token.range(), whole);
  }

  HoverContext &context;
  HoverTableWriter &out;
  DenseMap<std::pair<const Isolated *, Operation *>, HoverText> expansions;

  // These are about the statement that was read last.
  Operation *op = nullptr;
  std::optional<AsmStatement> statement;
  SmallVector<Offset> rows;
  HoverText table, expansion, whole;
};

} // namespace

void explainInlineAsm(HoverContext &context) {
  AsmExplainer explainer(context);
  context.explainEach(
      [&](const HoverToken &at) { return explainer.explain(at); });
}

std::string answer(const AsmExpansionQuery &query, Toolchain &) {
  std::optional<std::string> expanded = expandAsm(query.ir, query.target);
  if (!expanded || StringRef(*expanded).trim().empty())
    return "";
  Markdown out;
  out.paragraph("On " + Markdown::code(query.target.triple) +
                ", with registers that it might get:");
  out.codeBlock("asm", *expanded);
  return out.str();
}

} // namespace llvmlsp
