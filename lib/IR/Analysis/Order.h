#pragma once

#include "Analysis/Constants.h"

#include "mlir/IR/Dominance.h"

namespace llvmlsp {

/// Which of a function's ops can run, and which can run before which.
class Order {
public:
  Order(mlir::Region &body, Constants &constants);

  mlir::DominanceInfo dominance;

  /// False behind a branch whose condition is constant, too.
  bool isReachable(mlir::Operation *op);
  /// Whether every call of the function that returns has run `op`.
  bool alwaysRuns(mlir::Operation *op);
  /// Whether one of `others` can run before `op` does for the first time.
  bool canAnyPrecede(ArrayRef<mlir::Operation *> others, mlir::Operation *op);
  /// Whether one of `others` runs after `op` on every way out of its region.
  bool mustAnyFollow(ArrayRef<mlir::Operation *> others, mlir::Operation *op);

private:
  bool canEnter(mlir::Region &region);

  mlir::Region &body;
  Constants &constants;
  llvm::SmallPtrSet<mlir::Block *, 16> reachable;
  llvm::DenseMap<mlir::Region *, bool> enterable;
  /// The last block that lies on all ways to a return.
  mlir::Block *lastCertain = nullptr;
  StepBudget budget;
};

} // namespace llvmlsp
