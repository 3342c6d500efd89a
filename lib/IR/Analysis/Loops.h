#pragma once

#include "Analysis/Evaluator.h"

#include "mlir/Analysis/CFGLoopInfo.h"

namespace llvmlsp {

/// An induction variable: a value of a loop's header that moves by the same
/// amount in each iteration.
struct Induction {
  /// This is null if the variable starts at `literalStart`.
  mlir::Value start;
  int64_t literalStart;
  /// A pointer's step is in bytes.
  int64_t step;
};

/// The first or the last iteration of each of the loops around an op, from the
/// innermost outwards.
using LoopExtreme = SmallVector<Iteration, 2>;

/// A loop whose counter goes up by one until it reaches some value.
struct BoundedLoop {
  mlir::Block *header;
  /// The bound as `Contents::originOf` returns it, before any extension.
  mlir::Value bound;
  /// The bound for which the loop runs exactly once. Each increment of the
  /// bound adds an iteration.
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
  /// at all. The extreme that has every loop's first iteration comes first.
  SmallVector<LoopExtreme, 2> extremesAround(mlir::Operation *op);
  /// Returns how often `op` runs at most in one call, if the counts of its
  /// loops are known.
  std::optional<int64_t> mostRunsOf(mlir::Operation *op);
  /// Whether the loop of an iteration is known to run for a fixed count.
  bool isCounted(const Iteration &iteration) {
    return lastIterationOf(iteration.header).has_value();
  }
  /// Returns the innermost loop around `op`, if it is a `BoundedLoop` and runs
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
    /// Because of casts on the way, the sum holds only in this many low bits.
    unsigned width = UINT_MAX;
  };
  /// A loop around some block.
  struct Around {
    mlir::Block *header;
    /// Each iteration that goes on to the next has run the block.
    bool runsEachTime;
    /// The last iteration exits before it reaches the block.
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
