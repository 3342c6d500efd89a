#include "lib/Legacy/Rewriter.h"

namespace llvmlsp::legacy {
namespace {

Rewrite &rename(Rewriter &rewriter, const Op &op, const std::string &name) {
  return rewriter.add(
      op.head, "'" + op.name + "' is now '" + name + "'",
      op.tokens.replace(Span::single(op.head),
                        op.isGeneric ? '"' + name + '"' : name));
}

void rewriteConstant(Rewriter &rewriter, const Op &op) {
  const Tokens &tokens = op.tokens;
  const Token &symbol = tokens[op.head + 2];
  if (tokens[op.head + 1].is('(') && symbol.is(Token::Symbol) &&
      tokens[op.head + 3].is(')'))
    rewriter.add(
        op.head,
        "a symbol is no longer a constant: write 'llvm.mlir.addressof " +
            symbol.text + "'",
        tokens.replace({op.head, op.head + 4},
                       "llvm.mlir.addressof " + symbol.text));
}

/// `[0 : i32, 1 : i32]` becomes `[0, 1]`.
std::vector<TextEdit> untypeIndices(const Op &op) {
  std::vector<TextEdit> edits;
  if (size_t list = op.group('['))
    for (Span index : op.tokens.elements(list))
      if (index.size() > 2 && op.tokens[index.end - 3].is(Token::Number) &&
          op.tokens[index.end - 2].is(':'))
        llvm::append_range(edits, op.tokens.remove({index.end - 2, index.end}));
  return edits;
}

void rewriteIndices(Rewriter &rewriter, const Op &op) {
  if (std::vector<TextEdit> edits = untypeIndices(op); !edits.empty())
    rewriter.add(op.head,
                 "the indices of '" + op.name +
                     "' no longer have types: remove them",
                 std::move(edits));
}

void rewriteShuffle(Rewriter &rewriter, const Op &op) {
  if (op.types.size() != 2)
    return rewriteIndices(rewriter, op);
  std::vector<TextEdit> edits = untypeIndices(op);
  llvm::append_range(edits,
                     op.tokens.remove({op.types[0].end, op.types[1].end}));
  rewriter.add(op.head,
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

void rewriteVectorExtract(Rewriter &rewriter, const Op &op) {
  const Tokens &tokens = op.tokens;
  if (op.types.size() != 1 || tokens[op.types[0].end].is("from") ||
      !op.group('['))
    return;
  std::string source = rewriter.names.resolveType(tokens.textOf(op.types[0]));
  std::optional<std::string> result =
      dropDimensions(source, tokens.elements(op.group('[')).size());
  if (result)
    result = modernType(*result);
  if (!result)
    return;
  std::vector<TextEdit> edits = untypeIndices(op);
  edits.push_back(tokens.insertBefore(op.types[0].begin, *result + " from "));
  rewriter.add(op.head,
               "'vector.extract' now names its result's type: add '" + *result +
                   " from'",
               std::move(edits));
}

void rewriteGenericFunction(Rewriter &rewriter, const Op &op) {
  if (Span type = op.entry("type"); type && !op.entry("function_type"))
    rewriter
        .add(type.begin, "a function's 'type' is now its 'function_type'",
             op.tokens.replace(Span::single(type.begin), "function_type"))
        .isAmbiguous = true;
}

} // namespace

void rewriteOtherOp(Rewriter &rewriter, const Op &op) {
  if (op.name == "llvm.mlir.null")
    rename(rewriter, op, "llvm.mlir.zero");
  else if (llvm::is_contained(
               {"llvm.constant", "llvm.undef", "llvm.global", "llvm.addressof"},
               op.name))
    rename(rewriter, op, "llvm.mlir." + op.name.split('.').second.str())
        .isAmbiguous = true;
  else if (op.isGeneric && op.name == "llvm.func")
    rewriteGenericFunction(rewriter, op);
  else if (op.isGeneric)
    return;
  else if (op.name == "llvm.mlir.constant")
    rewriteConstant(rewriter, op);
  else if (op.name == "llvm.shufflevector")
    rewriteShuffle(rewriter, op);
  else if (llvm::is_contained(
               {"llvm.extractvalue", "llvm.insertvalue", "vector.insert"},
               op.name))
    rewriteIndices(rewriter, op);
  else if (op.name == "vector.extract")
    rewriteVectorExtract(rewriter, op);
}

} // namespace llvmlsp::legacy
