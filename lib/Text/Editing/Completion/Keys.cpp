#include "Editing/Completion/Sites.h"
#include "Editing/Navigation/Signature.h"

namespace llvmlsp {
namespace {

using Index = SyntaxTree::Index;

/// Returns the type in `%name: type {attributes}`, of which only the type is
/// required.
std::string typeIn(Syntax parameter) {
  if (parameter.front().is(Token::Value))
    parameter = parameter.dropFront(2);
  return parameter.before("{").before("loc").text();
}

std::string typeOfElement(const SyntaxTree &tree, Index list, unsigned index) {
  return tree[list].is('(') ? typeIn(tree.term(list).element(index)) : "";
}

/// Returns the `(` of a function's parameters, or of the argument types that
/// end a call.
Index argumentTypesOf(const SyntaxTree &tree, Index op) {
  if (tree.isFunction(op))
    return parameterListOf(tree, op);
  for (Index i = tree.ops[op].first; i <= tree.ops[op].last; i = tree.skip(i))
    if (tree[i].is('(') && tree[tree.skip(i)].is("->"))
      return i;
  return SyntaxTree::kNone;
}

} // namespace

void planKey(const SyntaxTree &tree, Index token, CompletionPlan &plan) {
  Index dictionary = tree.places[token].bracket;
  Index op = tree.places[token].op;
  Index list = tree.places[dictionary].bracket;
  if (list == SyntaxTree::kNone || (tree.isGeneric(op) && tree[list].is('<'))) {
    plan.question = {Question::OpAttributes, tree.nameOf(op).str()};
    return;
  }

  unsigned index = tree.elementIndexAt(list, tree[dictionary].offset);
  StringRef key = tree.keyBefore(list);
  if (key == "operand_attrs")
    plan.known.push_back(
        {"elementtype", Completion::Key, "type",
         "The type of what an indirect (`*`) operand points to."});
  else if (key == "arg_attrs")
    plan.question = {Question::ArgumentAttributes,
                     typeOfElement(tree, argumentTypesOf(tree, op), index)};
  else if (key == "res_attrs")
    plan.question = {Question::ResultAttributes};
  else if (tree[list].is('(') && tree.places[list].bracket == SyntaxTree::kNone)
    plan.question = {tree[list - 1].is("->") ? Question::ResultAttributes
                                             : Question::ArgumentAttributes,
                     typeOfElement(tree, list, index)};
}

} // namespace llvmlsp
