#pragma once

#include "Run/Machine/Machine.h"

namespace llvmlsp::run {

/// The function that lanes call at the top of a loop, to start an iteration
/// together.
constexpr StringRef kNextRound = "llvm.run.gpu.round";

/// Tells which of two diverged lanes is behind. Lanes that leave a loop or skip
/// a branch wait for the others at the next op that they do together.
class Convergence {
public:
  std::strong_ordering compare(const CallStack &one, const CallStack &other);

private:
  /// A block comes after those that lead to it, and a loop's blocks lie
  /// together. A rank has the number of each loop's header around it, and then
  /// its own.
  using Rank = SmallVector<unsigned, 4>;

  const Rank &rankOf(const llvm::BasicBlock &block);
  Rank rankOf(const Step &step);

  llvm::DenseMap<const llvm::BasicBlock *, Rank> ranks;
};

} // namespace llvmlsp::run
