// Ops that were written without a dialect, and moved to one with the same
// syntax.
#include "Versions/Rewriter.h"

namespace llvmlsp::legacy {
namespace {

StringRef dialectOf(StringRef op) {
  if (llvm::is_contained({"br", "cond_br"}, op))
    return "cf";
  if (llvm::is_contained({"load", "store", "alloc", "alloca", "dealloc"}, op))
    return "memref";
  if (llvm::is_contained({"constant", "addi", "subi", "muli", "addf", "subf",
                          "mulf", "divf", "remf", "negf", "cmpi", "cmpf",
                          "select", "index_cast", "sitofp", "fptosi"},
                         op))
    return "arith";
  return "";
}

/// Whether a body follows the signature whose arguments open at `index`.
bool hasBody(const SyntaxTree &tree, Index index) {
  index = tree.skip(index);
  if (tree[index].is("->"))
    index = tree[index + 1].is('(')
                ? tree.skip(index + 1)
                : std::max(index, tree.typeAt(index + 1).end);
  if (tree[index].is("attributes"))
    index = tree.skip(index + 1);
  return tree[index].is('{');
}

void rewriteFunction(Rewriter &rewriter, Index index) {
  const SyntaxTree &tree = rewriter.tree;
  bool hasVisibility =
      llvm::is_contained({"private", "public", "nested"}, tree[index + 1].text);
  Index name = index + 1 + hasVisibility;
  if (!tree[name].is(Token::Symbol) || !tree.opens(name + 1, '('))
    return;
  // A declaration may no longer be public.
  StringRef modern = hasVisibility || hasBody(tree, name + 1)
                         ? "func.func"
                         : "func.func private";
  rewriter.add(kAncient, index,
               "'" + tree[index].text + "' is now '" + modern + "'",
               tree.term(index).replace(modern));
}

} // namespace

void rewriteStandardOp(Rewriter &rewriter, Index index) {
  const SyntaxTree &tree = rewriter.tree;
  const Token &token = tree[index];
  const Token &previous = tree[index - 1];
  bool hasResult = previous.is('=') && tree[index - 2].is(Token::Value);
  if (!token.is(Token::Word) ||
      !(hasResult || token.startsLine || previous.is('{') || previous.is('}')))
    return;
  if (token.is("func") || token.is("builtin.func"))
    return rewriteFunction(rewriter, index);

  // Elsewhere, the same word may belong to the dialect of the op around it.
  StringRef dialect =
      rewriter.names.isInOldFunction() ? dialectOf(token.text) : "";
  const Token &next = tree[index + 1];
  if (dialect.empty() || next.is(Token::Symbol) ||
      !(hasResult || next.is(Token::Value) || next.is(Token::Block)))
    return;
  rewriter.add(kAncient, index,
               "'" + token.text + "' is now '" + dialect + "." + token.text +
                   "'",
               {tree.insertBefore(index, dialect + ".")});
}

} // namespace llvmlsp::legacy
