#pragma once

#include "Base/Basics.h"
#include "Rules/Pointer/Budget.h"

#include "mlir/IR/Operation.h"

namespace llvmlsp {

/// Which of a function's ops can run, and which can run before which.
class Order {
public:
  explicit Order(mlir::Region &body);

  bool isReachable(mlir::Operation *op) const;
  /// Whether one of `others` can run before `op` does for the first time.
  bool canAnyPrecede(ArrayRef<mlir::Operation *> others, mlir::Operation *op);

private:
  mlir::Region &body;
  llvm::SmallPtrSet<mlir::Block *, 16> reachable;
  StepBudget budget;
};

} // namespace llvmlsp
