#pragma once

#include "Analysis/Places.h"
#include "Analysis/Span.h"

namespace llvmlsp {

/// When the lifetimes of a function's objects start and end.
class Lifetimes {
public:
  explicit Lifetimes(MemoryModel &model) : model(model) {}

  /// Records an op of the function. All ops must be recorded before the first
  /// query.
  void note(mlir::Operation *op);

  struct State {
    Pointee::Life life = Pointee::Alive;
    /// See `PointeeText::lifeBound`.
    mlir::Operation *bound = nullptr;
  };
  /// Returns `Alive` unless the object is dead on every path to `op`.
  State stateAt(const Object &object, mlir::Operation *op);
  /// Whether the `alloca` can run again while its previous allocation is still
  /// on the stack.
  bool pilesUp(mlir::LLVM::AllocaOp slot);

private:
  struct Scope {
    SmallVector<mlir::Operation *, 1> begins, ends;
    /// The scope also begins at the top of this block.
    mlir::Block *start = nullptr;
    /// The scope also ends where this pointer is found to be null.
    mlir::Value pointer;
    /// The span is computed on demand.
    std::optional<Span> span;
  };

  void noteFree(mlir::Operation *op);
  /// `ended` is the state after one of the scope's ends.
  State stateIn(Scope &scope, mlir::Operation *op, Pointee::Life ended);
  /// Returns the `stacksave`s whose state `restore` may restore. Returns none
  /// if some are not known.
  SmallVector<mlir::Operation *, 1> savesOf(mlir::Operation *restore);

  MemoryModel &model;
  SmallVector<mlir::Operation *> restores;
  bool hasUnseenRestore = false;
  llvm::DenseMap<const Object *, Scope> marked, stacked, freed;
};

} // namespace llvmlsp
