#include "lib/Query/Completion/Sites.h"
#include "lib/Query/Navigation/Signature.h"

namespace llvmlsp {
namespace {

using Index = Sketch::Index;

/// The type in `%name: type {attributes}`, of which only the type is required.
std::string typeIn(const Sketch &sketch, Syntax parameter) {
  if (!parameter)
    return "";
  Index first = sketch.indexOf(parameter),
        end = first + parameter.tokens().size();
  if (sketch[first].is(Token::Value))
    first += 2;
  Index next = first;
  while (next < end && !sketch[next].is('{') && !sketch[next].is("loc"))
    next = sketch.skip(next);
  return next > first ? sketch.text(sketch.rangeOf(first, next - 1)).str() : "";
}

std::string typeOfElement(const Sketch &sketch, Index list, unsigned index) {
  if (!sketch[list].is('('))
    return "";
  SmallVector<Syntax, 4> elements = sketch.elementsOf(list);
  return index < elements.size() ? typeIn(sketch, elements[index]) : "";
}

/// The `(` of a function's parameters, or of the argument types that end a
/// call.
Index argumentTypesOf(const Sketch &sketch, Index op) {
  if (sketch.isFunction(op))
    return parameterListOf(sketch, op);
  for (Index i = sketch.ops[op].first; i <= sketch.ops[op].last;
       i = sketch.skip(i))
    if (sketch[i].is('(') && sketch[sketch.skip(i)].is("->"))
      return i;
  return Sketch::kNone;
}

} // namespace

void planKey(const Sketch &sketch, Index token, CompletionPlan &plan) {
  Index dictionary = sketch.places[token].bracket;
  Index op = sketch.places[token].op;
  Index list = sketch.places[dictionary].bracket;
  if (list == Sketch::kNone || (sketch.isGeneric(op) && sketch[list].is('<'))) {
    plan.question = {Question::OpAttributes, sketch.nameOf(op).str()};
    return;
  }

  unsigned index = sketch.elementIndexAt(list, sketch[dictionary].offset);
  StringRef key = sketch.keyBefore(list);
  if (key == "operand_attrs")
    plan.known.push_back(
        {"elementtype", Completion::Key, "type",
         "The type of what an indirect (`*`) operand points to."});
  else if (key == "arg_attrs")
    plan.question = {Question::ArgumentAttributes,
                     typeOfElement(sketch, argumentTypesOf(sketch, op), index)};
  else if (key == "res_attrs")
    plan.question = {Question::ResultAttributes};
  else if (sketch[list].is('(') && sketch.places[list].bracket == Sketch::kNone)
    plan.question = {sketch[list - 1].is("->") ? Question::ResultAttributes
                                               : Question::ArgumentAttributes,
                     typeOfElement(sketch, list, index)};
}

} // namespace llvmlsp
