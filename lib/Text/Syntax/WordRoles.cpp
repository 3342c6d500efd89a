#include "Syntax/WordRoles.h"

namespace llvmlsp {

using Index = SyntaxTree::Index;

/// Whether the op's types have begun before `token`.
static bool followsColon(const SyntaxTree &tree, Index token) {
  for (Index each = tree.ops[tree.places[token].op].first; each < token;
       each = tree.skip(each))
    if (tree[each].is(':') || tree[each].is("->"))
      return true;
  return false;
}

bool isInPropertyList(const SyntaxTree &tree, Index token) {
  Index opener = tree.places[token].bracket, op = tree.places[token].op;
  if (!tree[opener].is('<') || tree.nameOf(op).empty() ||
      tree.places[opener].bracket != SyntaxTree::kNone)
    return false;
  const Token &before = tree[opener - 1];
  // A word that touches the bracket owns it, as in `fastmath<fast>`.
  bool isOwned = before.is(Token::Word)
                     ? before.end() == tree[opener].offset
                     : before.is('=') || before.is(Token::Type) ||
                           (before.is(Token::Attribute) &&
                            !tree.isResultNumber(opener - 1));
  return !isOwned && !followsColon(tree, opener);
}

bool isTypeByPlace(const SyntaxTree &tree, Index token) {
  if (!tree[token].is("none") && !tree[token].is("token"))
    return false;
  Index opener = tree.places[token].bracket, op = tree.places[token].op;
  const Token &before = tree[token - 1];
  if (before.is(':') || before.is("->"))
    return true;
  if (tree[opener].is('<'))
    return tree[opener - 1].is("tuple") || tree[opener - 1].is(Token::Type);
  // An alias or an attribute may hold a type.
  if (before.is('=') || tree[opener].is('['))
    return tree.nameOf(op).empty() || opener != SyntaxTree::kNone;
  return tree.nameOf(op).empty() || tree.isFunction(op) ||
         followsColon(tree, token) ||
         (tree[opener].is('(') && tree[tree.skip(opener)].is("->")) ||
         tree[opener - 1].is("->");
}

} // namespace llvmlsp
