// Operations that the lanes of a warp do together.
#pragma once

#include "Run/Gpu/Grid.h"

namespace llvmlsp::run {

/// One operation, once all its lanes have arrived.
struct WarpCall {
  Grid &grid;
  Machine &machine;
  llvm::MutableArrayRef<Thread> warp;
  /// The lanes that take part.
  uint64_t mask;

  bool has(uint64_t lane) const { return lane < 64 && (mask >> lane & 1); }
  auto lanes() const {
    return llvm::make_filter_range(
        llvm::seq<unsigned>(warp.size()),
        [mask = mask](unsigned lane) { return mask >> lane & 1; });
  }
  unsigned firstLane() const { return llvm::countr_zero(mask); }
  /// The arguments may be tainted.
  ArrayRef<Datum> arguments(unsigned lane) const {
    return warp[lane].arguments;
  }
  Datum result(unsigned lane) const { return warp[lane].result; }
  /// Attributes the following accesses and faults to that lane. At first they
  /// are attributed to the first lane.
  void actAs(unsigned lane) const { grid.switchTo(warp[lane]); }
};

/// Which lanes an operation waits for.
enum class Participation : uint8_t {
  /// Every lane of a full warp, at this very instruction.
  All,
  /// Like `All`, but the last warp of a block may be short.
  Existing,
  /// The lanes that have not exited, at any call of this function.
  Live,
  /// Like `Live`, but only the lanes that one argument names.
  Named,
  /// The lanes that have taken the same path, as AMD's ops require.
  Active,
};

struct WarpOperation {
  Participation participation;
  std::function<void(const WarpCall &)> work;
  /// For `Named`: the index of that argument.
  unsigned maskArgument = 0;
  /// Whether the lanes' accesses before the operation happen before their
  /// accesses after it.
  bool ordersAccesses = true;
};

/// Returns a builtin for the operation. A lane that does not arrive is a fault.
Builtin warpWide(WarpOperation operation);

} // namespace llvmlsp::run
