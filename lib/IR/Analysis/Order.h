#pragma once

#include "Analysis/Budget.h"
#include "Base/Basics.h"

#include "mlir/IR/Dominance.h"

namespace llvmlsp {

class Evaluator;

/// Which of a function's ops can run, and which can run before which.
class Order {
public:
  explicit Order(mlir::Region &body);

  mlir::DominanceInfo dominance;

  /// Marks the code that constant branch conditions make unreachable. While it
  /// queries `constants`, blocks that it has not visited yet count as
  /// reachable.
  void findDeadCode(Evaluator &constants);
  size_t blockCount() const { return sorted.size(); }
  bool isReachable(mlir::Operation *op);
  bool canTake(mlir::Block *from, mlir::Block *to) const;
  /// Whether the edge may close a cycle.
  bool leadsBack(mlir::Block *from, mlir::Block *to) const;

  /// Whether every call of the function runs `block`, unless a callee throws or
  /// does not return.
  bool alwaysRuns(mlir::Block *block);
  /// Like `alwaysRuns`, but assumes that each branch that `isFavourable` goes
  /// towards `block`.
  bool runsGiven(mlir::Block *block,
                 function_ref<bool(mlir::Operation *branch)> isFavourable);
  /// Whether every path to `block` passes a branch that `isInDoubt`, and that
  /// could avoid the block.
  bool hangsOn(mlir::Block *block,
               function_ref<bool(mlir::Operation *branch)> isInDoubt);
  /// Whether one of `others` can run before `op` does for the first time.
  bool canAnyPrecede(ArrayRef<mlir::Operation *> others, mlir::Operation *op);
  /// Whether one of `others` runs after `op` on every path out of its region.
  bool mustAnyFollow(ArrayRef<mlir::Operation *> others, mlir::Operation *op);

private:
  struct BlockFacts {
    /// The block's number in reverse post-order.
    unsigned number;
    bool isDead = false;
    /// The only successor that the block's constant condition allows.
    mlir::Block *onlySuccessor = nullptr;
  };

  bool isReachable(mlir::Block *block) const;
  bool canEnter(mlir::Region &region);

  mlir::Region &body;
  Evaluator *constants = nullptr;
  /// The blocks of the body to which some edge leads, in reverse post-order.
  SmallVector<mlir::Block *> sorted;
  llvm::DenseMap<mlir::Block *, BlockFacts> blocks;
  llvm::DenseMap<mlir::Region *, bool> enterable;
  /// The last block that lies on all paths out of the function.
  mlir::Block *lastCertain = nullptr;
  StepBudget budget;
};

} // namespace llvmlsp
