// Pointers inside structs, arrays and vectors, each followed on its own.
#pragma once

#include "Base/Basics.h"
#include "Target/Layout.h"

#include "mlir/IR/TypeRange.h"

namespace llvmlsp {

/// As a path's last index, this stands for any lane of a vector.
constexpr int64_t kAnyLane = -1;

bool isPointer(mlir::Type type);

/// Returns the paths of the pointers that can cross a call in a value of
/// `type`. Returns none if there are too many.
SmallVector<FieldPath, 2> pointerFields(mlir::Type type);

/// Returns the type of the field at `path`, which must lead to one.
mlir::Type typeAt(mlir::Type type, ArrayRef<int64_t> path);

/// Returns the index of a pointer among the `pointerFields` of all `types`, or
/// `kNoIndex`.
uint32_t fieldNumber(mlir::TypeRange types, unsigned index,
                     ArrayRef<int64_t> path);

} // namespace llvmlsp
