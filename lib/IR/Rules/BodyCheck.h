#pragma once

#include "Rules/OpEdits.h"
#include "Rules/Pointer/Summariser.h"

namespace llvmlsp {

/// What a rule on the body of one verified function has to work with.
struct BodyCheck {
  RuleContext &context;
  MemoryModel &memory;
  const Source &source = context.source;
  FreshNames names = {source, memory.function};
  std::vector<FoundHazard> hazards = {};

  /// On the text of an operand.
  Finding &report(Code code, mlir::OpOperand &operand, const Twine &message);
  /// Leaves it to the callee's body whether passing `argument` is a fault.
  void suspect(mlir::OpOperand &argument, Hazard hazard);

  /// Such as `%buffer` or `@table`.
  std::string nameOf(const Object &object) const;
  Range declarationOf(const Object &object) const;
  /// Adds a note on where the object is made.
  Finding &noteObject(Finding &finding, const Object &object) const;
};

/// An argument's place among those of its call.
unsigned argumentIndex(mlir::OpOperand &argument);

} // namespace llvmlsp
