// Ops that were written without a dialect, and moved to one with the same
// syntax.
#include "lib/Legacy/Rewriter.h"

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
bool hasBody(const Tokens &tokens, size_t index) {
  index = tokens.after(index);
  if (tokens[index].is("->"))
    index = tokens[index + 1].is('(')
                ? tokens.after(index + 1)
                : std::max(index, tokens.typeAt(index + 1).end);
  if (tokens[index].is("attributes"))
    index = tokens.after(index + 1);
  return tokens[index].is('{');
}

void rewriteFunction(Rewriter &rewriter, size_t index) {
  const Tokens &tokens = rewriter.tokens;
  bool hasVisibility = llvm::is_contained({"private", "public", "nested"},
                                          tokens[index + 1].text);
  size_t name = index + 1 + hasVisibility;
  if (!tokens[name].is(Token::Symbol) || !tokens.opens(name + 1, '('))
    return;
  // A declaration may no longer be public.
  StringRef modern = hasVisibility || hasBody(tokens, name + 1)
                         ? "func.func"
                         : "func.func private";
  rewriter.add(index, "'" + tokens[index].text + "' is now '" + modern + "'",
               tokens.replace(Span::single(index), modern));
}

} // namespace

void rewriteStandardOp(Rewriter &rewriter, size_t index) {
  const Tokens &tokens = rewriter.tokens;
  const Token &token = tokens[index];
  const Token &previous = tokens[index - 1];
  bool hasResult = previous.is('=') && tokens[index - 2].is(Token::Value);
  if (!token.is(Token::Word) ||
      !(hasResult || token.startsLine || previous.is('{') || previous.is('}')))
    return;
  if (token.is("func") || token.is("builtin.func"))
    return rewriteFunction(rewriter, index);

  // Elsewhere, the same word may belong to the dialect of the op around it.
  StringRef dialect =
      rewriter.names.isInOldFunction() ? dialectOf(token.text) : "";
  const Token &next = tokens[index + 1];
  if (dialect.empty() || next.is(Token::Symbol) ||
      !(hasResult || next.is(Token::Value) || next.is(Token::Block)))
    return;
  rewriter.add(
      index, "'" + token.text + "' is now '" + dialect + "." + token.text + "'",
      {tokens.insertBefore(index, dialect + ".")});
}

} // namespace llvmlsp::legacy
