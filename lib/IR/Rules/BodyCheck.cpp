#include "Rules/BodyCheck.h"

namespace llvmlsp {

using namespace mlir;

unsigned argumentIndex(OpOperand &argument) {
  return argument.getOperandNumber() -
         cast<CallOpInterface>(argument.getOwner())
             .getArgOperands()
             .getBeginOperandIndex();
}

Finding &BodyCheck::report(Code code, OpOperand &operand,
                           const Twine &message) {
  return context.report(
      code, source.operandRange(operand.getOwner(), operand.getOperandNumber()),
      message);
}

void BodyCheck::suspect(OpOperand &argument, Hazard hazard) {
  auto call = cast<CallOpInterface>(argument.getOwner());
  hazards.push_back({call,
                     fieldNumber(call.getArgOperands().getTypes(),
                                 argumentIndex(argument), {}),
                     std::move(hazard)});
}

Range BodyCheck::declarationOf(const Object &object) const {
  if (auto argument = dyn_cast<BlockArgument>(object.pointer))
    return source.argumentRange(argument).value_or(
        source.nameRange(argument.getOwner()->getParentOp()));
  return source.nameRange(object.definition ? object.definition
                                            : object.pointer.getDefiningOp());
}

std::string BodyCheck::nameOf(const Object &object) const {
  if (object.kind == Object::Global)
    return "@" + SymbolTable::getSymbolName(object.definition).str();
  std::optional<Range> name;
  if (auto argument = dyn_cast<BlockArgument>(object.pointer))
    name = source.argumentRange(argument);
  else if (auto results =
               source.syntaxOf(object.pointer.getDefiningOp()).results();
           !results.empty())
    name = results.front().range();
  return name ? name->in(source.text()).str() : "its object";
}

Finding &BodyCheck::noteObject(Finding &finding, const Object &object) const {
  return finding.note(declarationOf(object), "the object");
}

} // namespace llvmlsp
