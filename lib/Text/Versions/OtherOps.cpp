#include "Syntax/AsmStrings.h"
#include "Syntax/InlineAsm.h"
#include "Syntax/QuotedString.h"
#include "Versions/Rewriter.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp::legacy {
namespace {

Rewrite &rename(Rewriter &rewriter, OpSyntax op, const std::string &name) {
  return rewriter.add(op.head(), "'" + op.name() + "' is now '" + name + "'",
                      rewriter.tree.term(op.head()).replace(
                          op.isGeneric() ? '"' + name + '"' : name));
}

void rewriteConstant(Rewriter &rewriter, OpSyntax op) {
  const SyntaxTree &tree = rewriter.tree;
  const Token &symbol = tree[op.head() + 2];
  if (tree[op.head() + 1].is('(') && symbol.is(Token::Symbol) &&
      tree[op.head() + 3].is(')'))
    rewriter.add(
        op.head(),
        "a symbol is no longer a constant: write 'llvm.mlir.addressof " +
            symbol.text + "'",
        tree.span(op.head(), op.head() + 4)
            .replace("llvm.mlir.addressof " + symbol.text));
}

/// `[0 : i32, 1 : i32]` becomes `[0, 1]`.
std::vector<TextEdit> untypeIndices(OpSyntax op) {
  std::vector<TextEdit> edits;
  for (Syntax index : op.group('[').elements())
    if (Syntax value = index.before(":");
        value && value.size() + 2 == index.size() &&
        value.tokens().back().is(Token::Number))
      llvm::append_range(edits, index.dropFront(value.size()).remove());
  return edits;
}

void rewriteIndices(Rewriter &rewriter, OpSyntax op) {
  if (std::vector<TextEdit> edits = untypeIndices(op); !edits.empty())
    rewriter.add(op.head(),
                 "the indices of '" + op.name() +
                     "' no longer have types: remove them",
                 std::move(edits));
}

void rewriteShuffle(Rewriter &rewriter, OpSyntax op) {
  if (op.types().size() != 2)
    return rewriteIndices(rewriter, op);
  std::vector<TextEdit> edits = untypeIndices(op);
  llvm::append_range(
      edits, rewriter.tree.span(op.types()[0].end, op.types()[1].end).remove());
  rewriter.add(op.head(),
               "'llvm.shufflevector' now has one type, and none in its mask",
               std::move(edits));
}

/// What is left of `vector<2x[4]xf32>` without its first `count` dimensions.
std::optional<std::string> dropDimensions(StringRef vector, size_t count) {
  auto startsWithSize = [](StringRef text) {
    return text.ltrim().find_first_of("0123456789[") == 0;
  };
  if (!vector.consume_front("vector<") || !vector.consume_back(">"))
    return std::nullopt;
  for (; count > 0; --count) {
    if (!startsWithSize(vector))
      return std::nullopt;
    vector = vector.split('x').second.trim();
  }
  return startsWithSize(vector) ? "vector<" + vector.str() + ">" : vector.str();
}

void rewriteVectorExtract(Rewriter &rewriter, OpSyntax op) {
  const SyntaxTree &tree = rewriter.tree;
  if (op.types().size() != 1 || tree[op.types()[0].end].is("from") ||
      !op.group('['))
    return;
  std::string source = rewriter.names.resolveType(op.types()[0].text());
  std::optional<std::string> result =
      dropDimensions(source, op.group('[').elements().size());
  if (result)
    result = modernType(*result);
  if (!result)
    return;
  std::vector<TextEdit> edits = untypeIndices(op);
  edits.push_back(tree.insertBefore(op.types()[0].begin, *result + " from "));
  rewriter.add(op.head(),
               "'vector.extract' now names its result's type: add '" + *result +
                   " from'",
               std::move(edits));
}

void rewriteStructors(Rewriter &rewriter, OpSyntax op) {
  StringRef key = op.name().rsplit('_').second;
  Syntax dictionary =
      op.rest().takeFront().front().is('{') ? op.group('{') : Syntax();
  Syntax functions = dictionary.entry(key).value(),
         priorities = dictionary.entry("priorities").value();
  if (!functions || !priorities)
    return;
  std::string modern =
      llvm::formatv("{0} = {1}, priorities = {2}, data = [{3}]", key,
                    functions.text(), priorities.text(),
                    llvm::join(std::vector<StringRef>(
                                   functions.elements().size(), "#llvm.zero"),
                               ", "));
  rewriter.add(op.head(),
               "'" + op.name() + "' no longer takes a dictionary: write '" +
                   modern + "'",
               dictionary.replace(modern));
}

/// A negative case was once printed without its sign.
void rewriteSwitch(Rewriter &rewriter, OpSyntax op) {
  for (Syntax each : op.rest().group('[').elements())
    if (uint64_t value = 0;
        !each.front().text.getAsInteger(10, value) && value > INT64_MAX) {
      std::string number = std::to_string(static_cast<int64_t>(value));
      rewriter.add(each.begin,
                   "a case is now a signed number: write '" + number + "'",
                   each.takeFront().replace(number));
    }
}

/// An indirect operand took its type from its pointer.
void rewriteAsm(Rewriter &rewriter, OpSyntax op) {
  AsmSyntax strings = asmSyntaxOf(op);
  SmallVector<Syntax, 4> types = op.operandTypes();
  if (!strings.constraints.front().is(Token::String) ||
      op.attribute("operand_attrs") || op.rest().after("operand_attrs"))
    return;
  QuotedString constraints(strings.constraints.front());
  // Without a result, the translator skips the first entry.
  // `!llvm.void` counts as a result, and a result need not have a name.
  bool hasResult = static_cast<bool>(op.lastType());
  std::vector<std::string> entries(!hasResult, "{}");
  size_t operand = 0, needed = 0;
  for (const WrittenConstraint &constraint :
       splitConstraints(constraints.value())) {
    if (!constraint.takesOperand || operand == types.size())
      continue;
    Shape pointer = rewriter.names.shapeOf(types[operand++]);
    std::optional<std::string> element =
        constraint.range.in(constraints.value()).contains('*') &&
                pointer.isTypedPointer()
            ? rewriter.spell(op.head(), pointer.parts[0])
            : std::nullopt;
    entries.push_back(element ? "{elementtype = " + *element + "}" : "{}");
    needed = element ? entries.size() : needed;
  }
  entries.resize(needed);
  if (std::string clause =
          "operand_attrs = [" + llvm::join(entries, ", ") + "]";
      needed > 0)
    rewriter.add(
        op.head(),
        "pointers no longer have an element type, so asm names it: add '" +
            clause + "'",
        {op.isGeneric() ? op.newAttribute()->of(clause)
                        : TextEdit::insert(
                              op.group('{').rangeOr(strings.text.range()).begin,
                              clause + " ")});
}

void rewriteGenericFunction(Rewriter &rewriter, OpSyntax op) {
  if (Syntax type = op.attribute("type");
      type && !op.attribute("function_type"))
    rewriter
        .add(type.begin, "a function's 'type' is now its 'function_type'",
             rewriter.tree.term(type.begin).replace("function_type"))
        .isAmbiguous = true;
}

} // namespace

void rewriteOtherOp(Rewriter &rewriter, OpSyntax op) {
  if (op.name() == "llvm.mlir.null")
    rename(rewriter, op, "llvm.mlir.zero");
  else if (llvm::is_contained(
               {"llvm.constant", "llvm.undef", "llvm.global", "llvm.addressof"},
               op.name()))
    rename(rewriter, op, "llvm.mlir." + op.name().split('.').second.str())
        .isAmbiguous = true;
  else if (op.isGeneric() && op.name() == "llvm.func")
    rewriteGenericFunction(rewriter, op);
  else if (op.name() == "llvm.inline_asm")
    rewriteAsm(rewriter, op);
  else if (op.isGeneric())
    return;
  else if (op.name() == "llvm.mlir.global_ctors" ||
           op.name() == "llvm.mlir.global_dtors")
    rewriteStructors(rewriter, op);
  else if (op.name() == "llvm.switch")
    rewriteSwitch(rewriter, op);
  else if (op.name() == "llvm.metadata")
    rewriteMetadata(rewriter, op);
  else if (op.name() == "llvm.mlir.constant")
    rewriteConstant(rewriter, op);
  else if (op.name() == "llvm.shufflevector")
    rewriteShuffle(rewriter, op);
  else if (llvm::is_contained(
               {"llvm.extractvalue", "llvm.insertvalue", "vector.insert"},
               op.name()))
    rewriteIndices(rewriter, op);
  else if (op.name() == "vector.extract")
    rewriteVectorExtract(rewriter, op);
}

} // namespace llvmlsp::legacy
