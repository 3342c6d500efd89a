#pragma once

#include "Analysis/Order.h"
#include "Analysis/Places.h"
#include "Analysis/Span.h"

namespace llvmlsp {

/// When a function's `alloca`s are released.
class Lifetimes {
public:
  Lifetimes(Places &places, Order &order) : places(places), order(order) {}

  /// Shows it an op of the function. All come before any question.
  void note(mlir::Operation *op);

  /// The `lifetime.end` or `stackrestore` behind which `op` stands, however
  /// control gets there. Else null.
  mlir::Operation *releaseBefore(const Object &object, mlir::Operation *op);
  /// Whether the `alloca` can run again while its last bytes are still held.
  bool pilesUp(mlir::LLVM::AllocaOp slot);

private:
  struct Scope {
    SmallVector<mlir::Operation *, 1> begins, ends;
    /// Made on demand.
    std::optional<Span> span;
  };

  mlir::Operation *releaseBefore(Scope &scope, mlir::Operation *op);
  /// The `stacksave`s whose state it may restore. None if some are out of
  /// sight.
  SmallVector<mlir::Operation *, 1> savesOf(mlir::Operation *restore);

  Places &places;
  Order &order;
  SmallVector<mlir::Operation *> restores;
  bool hasUnseenRestore = false;
  llvm::DenseMap<const Object *, Scope> marked, stacked;
};

/// Whether it is a part of the function's frame, which is set up once.
bool isInFrame(mlir::LLVM::AllocaOp slot);

} // namespace llvmlsp
