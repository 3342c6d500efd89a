#pragma once

#include "Messages/Progress.h"
#include "Rules/Rule.h"

namespace llvmlsp {

/// The rules of Registry.def that one check runs.
///
/// One mistake gets one diagnostic because a rule that explains a failure also
/// repairs it: the toolchain never meets that fault, and goes on to the next.
class EnabledRules {
public:
  /// A worker passes its `progress`, which then names the rule that is running.
  /// Inside a compiler there is none, and no rule runs that needs a worker.
  EnabledRules(ArrayRef<std::string> disabledCodes, Progress *progress);
  ~EnabledRules();

  /// Call this for every op, before the verifier.
  void checkUnverified(RuleContext &context, mlir::Operation *op) const;
  /// Call this for every op of a subject, parents first.
  void checkVerified(RuleContext &context, mlir::Operation *op) const;

private:
  struct Hooks;
  std::unique_ptr<Hooks> hooks;
};

} // namespace llvmlsp
