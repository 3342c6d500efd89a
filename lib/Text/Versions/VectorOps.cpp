// Ops of the vector dialect that must now name an element's type.
#include "Versions/Rewriter.h"

namespace llvmlsp::legacy {
namespace {

/// Returns what is left of `vector<2x[4]xf32>` without its first `count`
/// dimensions.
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
  rewriter.add(17, op.head(),
               "'vector.extract' now names its result's type: add '" + *result +
                   " from'",
               std::move(edits));
}

/// Returns the type of a vector's elements, or "".
std::string elementOf(const Rewriter &rewriter, Syntax vector) {
  std::string type = rewriter.names.resolveType(vector.text());
  std::optional<std::string> rest = dropDimensions(type, 0);
  while (rest && rest->starts_with("vector<"))
    rest = dropDimensions(*rest, 1);
  return rest.value_or("");
}

void rewriteSplat(Rewriter &rewriter, OpSyntax op) {
  std::vector<TextEdit> edits = rewriter.rename(op, "vector.broadcast");
  if (!op.isGeneric()) {
    std::string element = elementOf(rewriter, op.types()[0]);
    if (element.empty())
      return;
    edits.push_back(
        rewriter.tree.insertBefore(op.types()[0].begin, element + " to "));
  }
  rewriter.add(21, op.head(), "'vector.splat' is now 'vector.broadcast'",
               std::move(edits));
}

/// The position was of any integer type, and LLVM took it as unsigned.
void rewriteElementAccess(Rewriter &rewriter, OpSyntax op, bool isInsertion) {
  const SyntaxTree &tree = rewriter.tree;
  std::string name = isInsertion ? "vector.insert" : "vector.extract";
  std::vector<TextEdit> edits = rewriter.rename(op, name);
  SmallVector<Syntax, 4> operands = op.operands();
  bool hasPosition = operands.size() == (isInsertion ? 3 : 2);
  Syntax type;
  if (op.isGeneric()) {
    if (op.operandTypes().size() != operands.size())
      return;
    edits.push_back(op.newAttribute()->of(
        hasPosition ? "static_position = array<i64: -9223372036854775808>"
                    : "static_position = array<i64>"));
    if (hasPosition) {
      type = op.operandTypes().back();
      llvm::append_range(edits, type.replace("index"));
    }
  } else {
    std::string element = elementOf(rewriter, op.types()[0]);
    if (element.empty())
      return;
    edits.push_back(tree.insertBefore(
        op.types()[0].begin, element + (isInsertion ? " into " : " from ")));
    type = op.group('[').element(0).after(":");
    if (type)
      llvm::append_range(edits, tree.span(type.begin - 1, type.end).remove());
  }
  if (hasPosition && type && rewriter.names.resolveType(type.text()) != "index")
    llvm::append_range(edits, rewriter.convert(op, operands.back(),
                                               "arith.index_castui",
                                               type.text(), "index"));
  rewriter.add(21, op.head(), "'" + op.name() + "' is now '" + name + "'",
               std::move(edits));
}

} // namespace

void rewriteVectorOp(Rewriter &rewriter, OpSyntax op) {
  StringRef name = op.name();
  if (!name.consume_front("vector.") || op.types().size() != 1)
    return;
  if (name == "extract" && !op.isGeneric())
    rewriteVectorExtract(rewriter, op);
  else if (name == "splat")
    rewriteSplat(rewriter, op);
  else if (name == "extractelement" || name == "insertelement")
    rewriteElementAccess(rewriter, op, name == "insertelement");
}

} // namespace llvmlsp::legacy
