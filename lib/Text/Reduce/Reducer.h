#pragma once

#include "Reduce/Cuts.h"

#include "llvm/ADT/DenseSet.h"

namespace llvmlsp {

/// Proposes ever smaller texts, and is told which of them are still of
/// interest. Each way of cutting is tried on all of its parts, then on halves,
/// and so on down to single ones; and all ways again, until none helps.
class Reducer {
public:
  explicit Reducer(std::string text) : smallest(std::move(text)) {}

  const std::string &best() const { return smallest; }

  /// Nothing once the current way of cutting is used up.
  std::optional<std::string> propose();
  /// The last proposal is of interest.
  void accept(std::string text);
  /// Goes on from another text of interest, which may be larger.
  void restart(std::string text);

  bool isFinished() const;
  /// Whether `startNext` needs the types of `best()`.
  bool needsTypes() const;
  void startNext(const ValueTypes &types);

private:
  /// Takes the parts of the last proposal for cut.
  void commit();

  std::string smallest;
  size_t next = 0;
  /// How many ways have started since the last success.
  size_t fruitless = 0;
  llvm::DenseSet<uint64_t> tried;

  std::optional<Original> original;
  Cuts cuts;
  llvm::BitVector isCut;
  /// The parts that are left, and the run of them that was last proposed.
  std::vector<unsigned> kept;
  size_t width = 0, begin = 0, end = 0;
};

} // namespace llvmlsp
