#pragma once

#include "Analysis/Fields.h"

#include "mlir/IR/Value.h"

namespace llvmlsp {

using DerivedCallback = function_ref<void(mlir::Value, ArrayRef<int64_t> path)>;

/// Visits the values to which an op forwards the pointer at `path` in
/// `operand`. Returns false if the op does anything other than forwarding
/// values.
bool forEachDerived(mlir::OpOperand &operand, ArrayRef<int64_t> path,
                    DerivedCallback visit);

/// Whether the op's result is its first operand under another type or name.
bool isPointerCast(mlir::Operation *op);

/// Returns what one edge passes to a block argument, or null if that is
/// unknown.
mlir::Value valueOnEdge(mlir::BlockArgument argument,
                        mlir::Block::pred_iterator edge);

/// Returns the values that a block argument, a `select` or a region's result
/// can take. Returns none for any other value, or if some are not known.
SmallVector<mlir::Value> incomingValues(mlir::Value value);

/// Whether the value is `undef` or `poison`.
bool isUndefined(mlir::Value value);

/// A value, or a field of one.
struct ValuePart {
  mlir::Value value;
  FieldPath path = {};

  bool operator==(const ValuePart &) const = default;
};

/// Returns the part that `part` is a copy of, looking through `insertvalue` and
/// `extractvalue`.
ValuePart partBehind(ValuePart part);

} // namespace llvmlsp
