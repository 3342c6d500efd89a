#pragma once

#include "Analysis/Evaluator.h"

#include "mlir/Analysis/CFGLoopInfo.h"

namespace llvmlsp {

/// A value of a loop's header that moves by the same amount in each iteration.
struct Induction {
  /// Null if it starts at `literalStart`.
  mlir::Value start;
  int64_t literalStart;
  /// For a pointer, in bytes.
  int64_t step;
};

/// The first or the last iteration of each of the loops around an op, from the
/// innermost outwards.
using LoopExtreme = SmallVector<Iteration, 2>;

/// A loop whose counter goes up by one until it reaches some value.
struct BoundedLoop {
  mlir::Block *header;
  /// As `Contents::originOf` gives it, before any extension.
  mlir::Value bound;
  /// The bound for which it runs exactly once. Each one more adds an iteration.
  int64_t boundForOnce;
};

/// The loops of a function, whether they are cycles of blocks or ops such as
/// `scf.for`.
class Loops {
public:
  explicit Loops(MemoryModel &model) : model(model) {}

  /// Takes a value as `Contents::originOf` gives it.
  std::optional<Induction> inductionOf(mlir::Value value);
  /// Returns extremes in which `op` is sure to run, if its innermost loop runs
  /// at all. The one of all the first iterations comes first.
  SmallVector<LoopExtreme, 2> extremesAround(mlir::Operation *op);
  /// Returns how often `op` runs at most in one call, if its loops tell.
  std::optional<int64_t> mostRunsOf(mlir::Operation *op);
  /// Whether the loop of an iteration is known to run for a fixed count.
  bool isCounted(const Iteration &iteration) {
    return lastIterationOf(iteration.header).has_value();
  }
  /// Returns the innermost loop around `op`, if it is of that kind, and runs
  /// `op` in each iteration.
  std::optional<BoundedLoop> boundedLoopAround(mlir::Operation *op);
  /// Returns how far an integer or a term's pointer moves in each iteration, if
  /// it is an induction of that loop plus a constant.
  std::optional<int64_t> stepOf(mlir::Value value, mlir::Block *header);
  /// Returns an integer's origin, before it was extended.
  mlir::Value unextended(mlir::Value value);
  bool contains(mlir::Block *header, mlir::Block *block);
  /// Returns the op that stands for a loop in a note.
  mlir::Operation *opOf(mlir::Block *header);

private:
  /// A value that is another plus a constant.
  struct Sum {
    mlir::Value base;
    int64_t offset = 0;
    /// Casts on the way make it so only in this many of the low bits.
    unsigned width = UINT_MAX;
  };
  /// A loop around some block.
  struct Around {
    mlir::Block *header;
    /// Each iteration that goes on to the next has run the block.
    bool runsEachTime;
    /// The last iteration leaves before it comes to the block.
    bool isBehindExit;
  };

  mlir::CFGLoop *loopOf(mlir::Block *block);
  SmallVector<Around, 2> loopsAround(mlir::Block *block);
  mlir::Block *onlyExitOf(mlir::CFGLoop &loop);
  Sum sumOf(mlir::Value value);
  std::optional<int64_t> lastIterationOf(mlir::Block *header);
  std::optional<int64_t> countIterations(mlir::CFGLoop &loop);

  MemoryModel &model;
  llvm::SmallDenseMap<mlir::Region *, std::unique_ptr<mlir::CFGLoopInfo>> infos;
  llvm::DenseMap<mlir::Block *, std::optional<int64_t>> lastIterations;
};

} // namespace llvmlsp
