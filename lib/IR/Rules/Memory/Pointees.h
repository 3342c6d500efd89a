// Turns what the model knows of a place into the plain data that is judged.
#pragma once

#include "Rules/BodyCheck.h"

namespace llvmlsp {

/// A place that `op` uses through `pointer`.
struct UsedPlace {
  const Place &place;
  mlir::Value pointer;
  mlir::Operation *op;
};

/// Leaves out `isUnset`, and the terms of the offset that are not constant.
Pointee pointeeOf(MemoryModel &memory, const UsedPlace &used);
PointeeText textOf(BodyCheck &check, const UsedPlace &used,
                   const Pointee &pointee);

/// Whether a copy of the object may include padding, or fields that are set
/// later.
bool mayHaveGaps(const Object &object);
/// Returns the object's size in bytes, and the lengths of the arrays that end
/// where the object does.
SmallVector<int64_t, 2> lengthsAtEndOf(const Object &object);

} // namespace llvmlsp
