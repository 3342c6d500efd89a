#pragma once

#include "Analysis/Budget.h"
#include "Base/Basics.h"

#include "mlir/IR/Operation.h"

namespace llvmlsp {

class Evaluator;
class MemoryModel;

/// The run-time checks that may guard a faulty op although the evaluator cannot
/// evaluate them: conditions that it cannot follow, and calls that may not
/// return.
class Safeguards {
public:
  explicit Safeguards(MemoryModel &model) : model(model) {}

  /// Whether a safeguard may keep `op` from running in the case that
  /// `evaluator` describes. `operands` are those that cause the fault.
  bool mayStop(mlir::Operation *op, ArrayRef<mlir::Value> operands,
               Evaluator &evaluator);
  /// Returns the ops that may exit, trap, throw or jump out of the function.
  ArrayRef<mlir::Operation *> exits();
  /// Whether one of the `exits` is in the loop.
  bool mayCutShort(mlir::Block *header);

private:
  MemoryModel &model;
  std::optional<SmallVector<mlir::Operation *, 0>> foundExits;
  llvm::DenseMap<mlir::Block *, bool> loopsWithExits;
  StepBudget budget;
};

} // namespace llvmlsp
