#pragma once

#include "Analysis/MemoryModel.h"
#include "Rules/Memo.h"
#include "Rules/OpEdits.h"
#include "Rules/Rule.h"

namespace llvmlsp {

/// A hazard that a rule has found, before its call has a place in the summary.
struct FoundHazard {
  mlir::CallOpInterface call;
  /// See `PointerUse::field`.
  uint32_t field;
  Hazard hazard;
};

/// What a rule on the body of one verified function has to work with.
struct BodyCheck {
  RuleContext &context;
  MemoryModel &memory;
  const Source &source = context.source;
  FreshNames names = {source, memory.function};
  std::vector<FoundHazard> hazards = {};

  /// The result is valid until the next report.
  Finding &add(Finding finding);
  /// Reports a finding on the text of an operand.
  Finding &report(Code code, mlir::OpOperand &operand, const Twine &message);
  /// Records a hazard: the callee's body decides whether passing `argument` is
  /// a fault.
  void suspect(const Call &call, mlir::OpOperand &argument, Hazard hazard);

  /// Returns a name such as `%buffer` or `@table`.
  std::string nameOf(const Object &object) const;
  Range declarationOf(const Object &object) const;
  /// Adds a note on where the object is made.
  Finding &noteObject(Finding &finding, const Object &object) const;
};

} // namespace llvmlsp
