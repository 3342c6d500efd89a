#include "Syntax/AsmStrings.h"
#include "Syntax/InlineAsm.h"
#include "Syntax/QuotedString.h"
#include "Versions/Rewriter.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp::legacy {
namespace {

Rewrite &rename(Rewriter &rewriter, unsigned version, OpSyntax op,
                const std::string &name) {
  return rewriter.add(version, op.head(),
                      "'" + op.name() + "' is now '" + name + "'",
                      rewriter.rename(op, name));
}

void rewriteConstant(Rewriter &rewriter, OpSyntax op) {
  const SyntaxTree &tree = rewriter.tree;
  const Token &symbol = tree[op.head() + 2];
  if (tree[op.head() + 1].is('(') && symbol.is(Token::Symbol) &&
      tree[op.head() + 3].is(')'))
    rewriter.add(
        kAncient, op.head(),
        "a symbol is no longer a constant: write 'llvm.mlir.addressof " +
            symbol.text + "'",
        tree.span(op.head(), op.head() + 4)
            .replace("llvm.mlir.addressof " + symbol.text));
}

void rewriteIndices(Rewriter &rewriter, OpSyntax op) {
  if (std::vector<TextEdit> edits = untypeIndices(op); !edits.empty())
    rewriter.add(op.name() == "vector.insert" ? 16 : 15, op.head(),
                 "the indices of '" + op.name() +
                     "' no longer have types: remove them",
                 std::move(edits));
}

/// In generic form, the indices were a list of attributes.
void rewriteIndexList(Rewriter &rewriter, OpSyntax op) {
  bool isOfVector = op.name().starts_with("vector.");
  bool isShuffle = op.name() == "llvm.shufflevector";
  Syntax entry = op.attribute(isShuffle ? "mask" : "position");
  if (!entry.value().front().is('['))
    return;
  std::string modern = isShuffle    ? "mask = array<i32"
                       : isOfVector ? "static_position = array<i64"
                                    : "position = array<i64";
  for (auto [at, index] : llvm::enumerate(entry.value().elements()))
    modern += (at == 0 ? ": " : ", ") + index.before(":").text();
  modern += ">";
  rewriter.add(isOfVector ? 17 : 15, entry.begin,
               "the indices are now an array: write '" + modern + "'",
               entry.replace(modern));
}

void rewriteShuffle(Rewriter &rewriter, OpSyntax op) {
  if (op.types().size() != 2)
    return rewriteIndices(rewriter, op);
  std::vector<TextEdit> edits = untypeIndices(op);
  llvm::append_range(
      edits, rewriter.tree.span(op.types()[0].end, op.types()[1].end).remove());
  rewriter.add(15, op.head(),
               "'llvm.shufflevector' now has one type, and none in its mask",
               std::move(edits));
}

std::string noDataFor(Syntax functions) {
  std::vector<StringRef> data(functions.elements().size(), "#llvm.zero");
  return "data = [" + llvm::join(data, ", ") + "]";
}

void rewriteStructors(Rewriter &rewriter, OpSyntax op) {
  StringRef key = op.name().rsplit('_').second;
  if (Syntax functions = op.isGeneric() ? op.attribute(key).value() : Syntax();
      functions && !op.attribute("data"))
    rewriter.addEntry(20, op, noDataFor(functions));
  Syntax dictionary = op.rest().front().is('{') ? op.group('{') : Syntax();
  Syntax functions = dictionary.entry(key).value(),
         priorities = dictionary.entry("priorities").value();
  if (!functions || !priorities)
    return;
  std::string modern =
      llvm::formatv("{0} = {1}, priorities = {2}, {3}", key, functions.text(),
                    priorities.text(), noDataFor(functions));
  rewriter.add(20, op.head(),
               "'" + op.name() + "' no longer takes a dictionary: write '" +
                   modern + "'",
               dictionary.replace(modern));
}

/// The result's type gives the shape, unless it has a dynamic size.
void addOutputShape(Rewriter &rewriter, OpSyntax op) {
  const SyntaxTree &tree = rewriter.tree;
  Syntax groups = op.group('[');
  Syntax result = op.isGeneric() ? op.lastType() : op.signature().after("into");
  std::string type = rewriter.names.resolveType(result.text());
  StringRef rest = type;
  if (!rest.consume_front("memref<") || op.rest().after("output_shape") ||
      op.attribute("static_output_shape") || !(op.isGeneric() || groups))
    return;
  SmallVector<StringRef> sizes;
  for (; rest.find_first_of("0123456789") == 0; rest = rest.split('x').second)
    sizes.push_back(rest.split('x').first);
  if (rest.starts_with("?"))
    return;
  std::string list = llvm::join(sizes, ", ");
  if (op.isGeneric())
    rewriter.addEntry(18, op, "static_output_shape = array<i64: " + list + ">");
  else
    rewriter.add(
        18, op.head(),
        "'memref.expand_shape' now names its shape: add 'output_shape [" +
            list + "]'",
        {tree.insertAfter(groups.end - 1, " output_shape [" + list + "]")});
}

/// A negative case was once printed without its sign.
void rewriteSwitch(Rewriter &rewriter, OpSyntax op) {
  for (Syntax each : op.rest().group('[').elements())
    if (uint64_t value = 0;
        !each.front().text.getAsInteger(10, value) && value > INT64_MAX) {
      std::string number = std::to_string(static_cast<int64_t>(value));
      rewriter.add(19, each.begin,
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
        17, op.head(),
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
        .add(kAncient, type.begin,
             "a function's 'type' is now its 'function_type'",
             rewriter.tree.term(type.begin).replace("function_type"))
        .isAmbiguous = true;
}

} // namespace

std::vector<TextEdit> untypeIndices(OpSyntax op) {
  std::vector<TextEdit> edits;
  for (Syntax index : op.group('[').elements())
    if (Syntax value = index.before(":");
        value && value.size() + 2 == index.size() &&
        value.tokens().back().is(Token::Number))
      llvm::append_range(edits, index.dropFront(value.size()).remove());
  return edits;
}

void rewriteOtherOp(Rewriter &rewriter, OpSyntax op) {
  if (op.name() == "llvm.mlir.null")
    rename(rewriter, 17, op, "llvm.mlir.zero");
  else if (llvm::is_contained(
               {"llvm.constant", "llvm.undef", "llvm.global", "llvm.addressof"},
               op.name()))
    rename(rewriter, kAncient, op,
           "llvm.mlir." + op.name().split('.').second.str())
        .isAmbiguous = true;
  else if (op.isGeneric() && op.name() == "llvm.func")
    rewriteGenericFunction(rewriter, op);
  else if (op.name() == "llvm.inline_asm")
    rewriteAsm(rewriter, op);
  else if (op.name() == "llvm.mlir.global_ctors" ||
           op.name() == "llvm.mlir.global_dtors")
    rewriteStructors(rewriter, op);
  else if (op.name() == "memref.expand_shape")
    addOutputShape(rewriter, op);
  else if (op.isGeneric() &&
           llvm::is_contained({"llvm.extractvalue", "llvm.insertvalue",
                               "llvm.shufflevector", "vector.extract",
                               "vector.insert"},
                              op.name()))
    rewriteIndexList(rewriter, op);
  else if (op.isGeneric())
    return;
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
}

} // namespace llvmlsp::legacy
