#pragma once

#include "Base/Basics.h"

#include "mlir/IR/Operation.h"

namespace llvmlsp {

/// The part of a region that control can reach from some ops without passing
/// others.
class Span {
public:
  /// An op that is nested deeper stands for the one around it in `region`. The
  /// span also begins at the top of `start`, if that is given, and follows only
  /// the edges that `isOpen`.
  Span(mlir::Region &region, ArrayRef<mlir::Operation *> begins,
       ArrayRef<mlir::Operation *> ends, mlir::Block *start = nullptr,
       function_ref<bool(mlir::Block *, mlir::Block *)> isOpen = nullptr);

  /// Whether control can be in the span when it reaches `op`, which is in the
  /// region.
  bool mayHold(mlir::Operation *op) const;

private:
  struct Bound {
    mlir::Operation *op;
    bool begins;
  };

  mlir::Region &region;
  /// Each block's bounds, in order.
  llvm::SmallDenseMap<mlir::Block *, SmallVector<Bound, 2>> bounds;
  llvm::SmallPtrSet<mlir::Block *, 8> entered;
};

} // namespace llvmlsp
