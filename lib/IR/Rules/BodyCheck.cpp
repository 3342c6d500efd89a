#include "Rules/BodyCheck.h"

namespace llvmlsp {

using namespace mlir;

Finding &BodyCheck::report(Code code, OpOperand &operand,
                           const Twine &message) {
  return context.report(
      code, source.operandRange(operand.getOwner(), operand.getOperandNumber()),
      message);
}

Finding &BodyCheck::add(Finding finding) {
  finding.op = source.nameRange(context.op);
  return context.item->findings.emplace_back(std::move(finding));
}

void BodyCheck::suspect(const Call &call, OpOperand &argument, Hazard hazard) {
  hazards.push_back({call.op, call.fieldOf(argument), std::move(hazard)});
}

Range BodyCheck::declarationOf(const Object &object) const {
  Block *home = memory.contents.blockOf(object.pointer);
  Operation *op =
      object.definition ? object.definition : object.pointer.getDefiningOp();
  // A value that the model has made up has no text.
  if (home != Value(object.pointer).getParentBlock())
    return source.nameRange(home->isEntryBlock() ? memory.function
                                                 : &home->front());
  return op ? source.nameRange(op)
            : source.argumentRange(cast<BlockArgument>(object.pointer))
                  .value_or(source.nameRange(home->getParentOp()));
}

std::string BodyCheck::nameOf(const Object &object) const {
  if (object.kind == Object::Global || object.kind == Object::Function)
    return "@" + SymbolTable::getSymbolName(object.definition).str();
  Operation *op = object.pointer.getDefiningOp();
  Range range = op ? source.fullRange(op) : declarationOf(object);
  Token name = Lexer(source.text().slice(range.begin, range.end)).nextCode();
  return name.is(Token::Value) ? name.text.str() : "its object";
}

Finding &BodyCheck::noteObject(Finding &finding, const Object &object) const {
  return finding.note(declarationOf(object), "the object");
}

} // namespace llvmlsp
