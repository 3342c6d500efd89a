#pragma once

#include "Log/History.h"

#include <array>

namespace llvmlsp {

/// The first place at which two logs differ.
struct Divergence {
  /// Each log's dump. It is null in a log that makes no such change.
  std::array<const Dump *, 2> dumps = {};
  /// The code of each log at that point.
  std::array<std::string, 2> texts = {};
  /// The logs show that this code was alike before, so these dumps are to
  /// blame.
  bool wasAlike = false;
  /// The last dump of each log that has no further dump of this code.
  std::array<const Dump *, 2> ends = {};
};

/// Pairs the dumps of the same passes on the same code, and compares them. A
/// pass that only one log has matters only if it changes something.
llvm::Expected<std::optional<Divergence>> findDivergence(const History &left,
                                                         const History &right);

/// Returns the module as that dump has left it. Before the first, it is empty.
llvm::Expected<std::string> moduleAfter(const History &history,
                                        unsigned number);

} // namespace llvmlsp
