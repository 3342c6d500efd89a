#pragma once

#include "Analysis/Budget.h"
#include "Base/Basics.h"

#include "mlir/IR/Operation.h"

namespace llvmlsp {

class Evaluator;
class MemoryModel;

/// The tests that may keep an op from its fault although the evaluator cannot
/// work them out: conditions that it cannot follow, and calls that may not
/// return.
class Safeguards {
public:
  explicit Safeguards(MemoryModel &model) : model(model) {}

  /// Whether one may stop `op` in the case that `evaluator` knows. `operands`
  /// are those that make the fault.
  bool mayStop(mlir::Operation *op, ArrayRef<mlir::Value> operands,
               Evaluator &evaluator);
  /// Returns the ops that may exit, trap, throw or jump out of the function.
  ArrayRef<mlir::Operation *> exits();
  /// Whether one of those is in the loop.
  bool mayCutShort(mlir::Block *header);

private:
  MemoryModel &model;
  std::optional<SmallVector<mlir::Operation *, 0>> foundExits;
  llvm::DenseMap<mlir::Block *, bool> loopsWithExits;
  StepBudget budget;
};

} // namespace llvmlsp
