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
  /// Its `needsValue` is left to `needsValue()`, which is slow.
  Touch touch;
  /// It touches no more bytes than it is certain to.
  bool isExact = false;
  Content content = Opaque;
  /// The value, the byte, or the pointer to the original.
  mlir::Value source = {};

  mlir::Operation *op() const { return operand->getOwner(); }
  mlir::Value pointer() const { return operand->get(); }
  bool reads() const { return touch.effects & effect::kReads; }
  bool writes() const { return touch.effects & effect::kWrites; }
  bool frees() const { return touch.effects & effect::kFrees; }
  /// Whether what it reads must be defined. Where the memory `mayHaveGaps`,
  /// such as padding, a mere copy of it need not be.
  bool needsValue(bool mayHaveGaps) const;
};

using Accesses = SmallVector<Access, 2>;

/// For a call, it returns only what a function of the C library is known to do.
Accesses accessesOf(mlir::Operation *op, MemoryModel &model);

/// Returns an access of `size` bytes, or of an unknown number.
Access bulkAccess(mlir::OpOperand &pointer, Effects effects,
                  std::optional<int64_t> size);

/// Whether something is decided by the value, which is not merely copied.
/// To store it or pass it on counts too if `countsCopies`.
bool isNeeded(mlir::Value value, bool countsCopies);

} // namespace llvmlsp
