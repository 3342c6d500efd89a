#include "Editing/Completion/Sites.h"

namespace llvmlsp {

using Index = SyntaxTree::Index;

/// Returns the type or attribute whose `<` is around `token`, looking through
/// the `(` of a struct or a function type.
static StringRef ownerOf(const SyntaxTree &tree, Index token) {
  Index opener = tree.places[token].bracket;
  if (tree[opener].is('('))
    opener = tree.places[opener].bracket;
  return tree[opener].is('<') ? tree[opener - 1].text : "";
}

/// After the `x` of `4x` or `[4]x`, which is one token with what follows.
static bool planElementType(const Token &token, CompletionPlan &plan) {
  StringRef typed = plan.typed;
  size_t shape =
      typed.take_front(typed.find_first_not_of("0123456789x")).rfind('x') + 1;
  if (shape == 0 && token.is(Token::Number))
    return false;
  plan.replaced.begin += shape;
  plan.typed.erase(0, shape);
  plan.question = {Question::Types};
  return true;
}

bool planInBrackets(const SyntaxTree &tree, Index token, CompletionPlan &plan) {
  StringRef owner = ownerOf(tree, token);
  StringRef op = tree.nameOf(tree.places[token].op);
  const Token &previous = tree[token - 1];
  if (llvm::is_contained({"vector", "tensor", "memref"}, owner) &&
      !previous.is(','))
    return planElementType(tree[token], plan);
  if (!tree[token].is(Token::Word))
    return false;

  StringRef keyword = owner;
  keyword.consume_front("!llvm.");
  if (op == "llvm.getelementptr" && (previous.is(op) || previous.is('|')))
    plan.question = {Question::Cases, "GEPNoWrapFlags"};
  else if (keyword == "array" ? previous.is("x")
                              : keyword == "func" ||
                                    (keyword == "struct" &&
                                     tree[tree.places[token].bracket].is('(')))
    plan.question = {Question::Types, "llvm"};
  else if (owner == "overflow" || owner == "fastmath")
    plan.question = {Question::Cases,
                     (op.starts_with("llvm.") ? "#llvm." : "#arith.") +
                         owner.str()};
  else if (owner.starts_with("#") && (previous.is('<') || previous.is(',')))
    plan.question = {Question::Cases, owner.str()};
  return plan.question.has_value();
}

} // namespace llvmlsp
