#pragma once

#include "Rules/BodyCheck.h"

namespace llvmlsp {

/// A case in which an op runs and is at fault.
struct Witness {
  /// Tries `isFault` on what is constant and then, if `triesLoops`, in the
  /// first and last iterations of the loops around `op`. A case counts only if
  /// the conditions that dominate `op` can hold in it, and no safeguard may
  /// stop it. `operands` are those that make the fault.
  static std::optional<Witness> find(MemoryModel &memory, mlir::Operation *op,
                                     ArrayRef<mlir::Value> operands,
                                     bool triesLoops,
                                     function_ref<bool(Evaluator &)> isFault);

  /// There are no iterations if the op is at fault whenever it runs.
  LoopExtreme iterations;
  /// The evaluator knows the iterations and conditions of this case.
  std::unique_ptr<Evaluator> evaluator;

  /// Returns how a message starts, such as "this".
  StringRef subject() const;
  void noteLoops(BodyCheck &check, Finding &finding) const;
};

} // namespace llvmlsp
