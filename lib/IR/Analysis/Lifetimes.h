#pragma once

#include "Analysis/Places.h"
#include "Analysis/Span.h"

namespace llvmlsp {

/// When a function's objects come to life, and when they are released.
class Lifetimes {
public:
  explicit Lifetimes(MemoryModel &model) : model(model) {}

  /// Shows it an op of the function. All come before any question.
  void note(mlir::Operation *op);

  struct State {
    Pointee::Life life = Pointee::Alive;
    /// As `PointeeText::lifeBound`.
    mlir::Operation *bound = nullptr;
  };
  /// Returns `Alive` unless the object is dead however control comes to `op`.
  State stateAt(const Object &object, mlir::Operation *op);
  /// Whether the `alloca` can run again while its last bytes are still held.
  bool pilesUp(mlir::LLVM::AllocaOp slot);

private:
  struct Scope {
    SmallVector<mlir::Operation *, 1> begins, ends;
    /// It also begins at the top of this block.
    mlir::Block *start = nullptr;
    /// It also ends where this pointer is found to be null.
    mlir::Value pointer;
    /// Made on demand.
    std::optional<Span> span;
  };

  void noteFree(mlir::Operation *op);
  /// `ended` is the state after one of the scope's ends.
  State stateIn(Scope &scope, mlir::Operation *op, Pointee::Life ended);
  /// The `stacksave`s whose state it may restore. None if some are out of
  /// sight.
  SmallVector<mlir::Operation *, 1> savesOf(mlir::Operation *restore);

  MemoryModel &model;
  SmallVector<mlir::Operation *> restores;
  bool hasUnseenRestore = false;
  llvm::DenseMap<const Object *, Scope> marked, stacked, freed;
};

} // namespace llvmlsp
