#pragma once

#include "Findings/MemoryFaults.h"

#include "mlir/IR/Operation.h"

namespace llvmlsp {

class MemoryModel;

/// An op's read, write or release of memory through one pointer.
struct Access {
  /// How a write makes its bytes from `source`.
  enum Content : uint8_t { Opaque, Stored, Filled, Copied };

  mlir::OpOperand *operand;
  /// The touch's `needsValue` is not set. Call `needsValue()`, which is slow.
  MemoryAccess touch;
  /// The op accesses exactly `touch.size` bytes, and no more.
  bool isExact = false;
  Content content = Opaque;
  /// The stored value, the fill byte, or the pointer that is copied from.
  mlir::Value source = {};

  mlir::Operation *op() const { return operand->getOwner(); }
  mlir::Value pointer() const { return operand->get(); }
  bool reads() const { return touch.effects & effect::kReads; }
  bool writes() const { return touch.effects & effect::kWrites; }
  bool frees() const { return touch.effects & effect::kFrees; }
  /// Whether the bytes that are read must be initialised. If the memory
  /// `mayHaveGaps`, such as padding, a read that is only copied need not be.
  bool needsValue(bool mayHaveGaps) const;
};

using Accesses = SmallVector<Access, 2>;

/// For a call, it returns only what a function of the C library is known to do.
Accesses accessesOf(mlir::Operation *op, MemoryModel &model);

/// Returns an access of `size` bytes, or of an unknown number.
Access bulkAccess(mlir::OpOperand &pointer, Effects effects,
                  std::optional<int64_t> size);

/// Whether the value decides something, and is not merely copied. With
/// `countsCopies`, storing it or passing it on counts too.
bool isNeeded(mlir::Value value, bool countsCopies);

} // namespace llvmlsp
