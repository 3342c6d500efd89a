#pragma once

#include "Analysis/Order.h"

namespace llvmlsp {

/// The counter of a loop that runs a fixed number of times.
struct Counter {
  mlir::Value value;
  int64_t first, last;
};

/// Those of the loops around `op`, from the innermost outwards, as long as `op`
/// runs in each of their rounds.
SmallVector<Counter, 2> countersAround(mlir::Operation *op,
                                       Constants &constants, Order &order);

} // namespace llvmlsp
