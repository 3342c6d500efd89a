// Operations that the lanes of a warp do together.
#pragma once

#include "Run/Gpu/Grid.h"

namespace llvmlsp::run {

/// One operation, when its lanes have come.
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
  /// They may be tainted.
  ArrayRef<Datum> arguments(unsigned lane) const {
    return warp[lane].arguments;
  }
  Datum result(unsigned lane) const { return warp[lane].result; }
  /// Makes the accesses and faults that follow that lane's. At first they are
  /// the first lane's.
  void actAs(unsigned lane) const { grid.switchTo(warp[lane]); }
};

/// Which lanes an operation waits for.
enum class Attendance : uint8_t {
  /// Every lane of a full warp, at this very instruction.
  All,
  /// The same, but the last warp of a block may be short.
  Existing,
  /// Those that have not exited, at any call of this function.
  Live,
  /// The same, of those that one argument names.
  Named,
  /// Those that have come the same way, which is what AMD's ops take.
  Active,
};

struct WarpOperation {
  Attendance attendance;
  std::function<void(const WarpCall &)> work;
  /// For `Named`: the index of that argument.
  unsigned maskArgument = 0;
  /// Whether the accesses of its lanes before it precede those after it.
  bool ordersAccesses = true;
};

/// A lane that does not come is a fault.
Builtin warpWide(WarpOperation operation);

} // namespace llvmlsp::run
