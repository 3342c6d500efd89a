#pragma once

#include "Analysis/Budget.h"
#include "Analysis/Derive.h"
#include "Target/Layout.h"

namespace llvmlsp {

/// A function's `alloca`s, through which unoptimised code passes every value.
class Slots {
public:
  /// A place in an `alloca`.
  struct Address {
    mlir::Operation *slot;
    std::optional<int64_t> offset;

    Address shifted(std::optional<int64_t> by) const;
  };

  /// A load or a `memcpy` that reads some place, `offset` bytes into what it
  /// reads.
  using ReaderCallback = function_ref<void(mlir::Operation *, int64_t offset)>;

  explicit Slots(Layout &layout) : layout(layout) {}

  Layout &layout;

  std::optional<Address> addressOf(mlir::Value pointer);
  /// Gives the ops that can read what `writer` put at `address`. False if there
  /// may be others, out of sight.
  bool forEachReader(mlir::Operation *writer, Address address,
                     ReaderCallback visit);
  /// Every value that `address` is given. Nothing if some are out of sight.
  std::optional<SmallVector<mlir::Value>> valuesAt(Address address);
  /// The parts that `part` is a plain copy of, one step back: through a field,
  /// a merge of control flow, or a slot. None if it is made there, or out of
  /// sight.
  SmallVector<ValuePart, 2> sourcesOf(const ValuePart &part);

private:
  struct Access {
    /// `Other` may read and write any part, as a callee can.
    enum Kind : uint8_t { Read, Write, Other };

    Kind kind;
    mlir::Operation *op;
    std::optional<int64_t> offset;
  };

  struct Slot {
    SmallVector<Access, 4> accesses;
    /// Those that are not reads.
    SmallVector<Access, 2> changes;
    /// Its address is kept somewhere, so any op may change it.
    bool isLeaked = false;
  };

  const Slot &slotOf(mlir::Operation *alloca);
  /// Nothing if that cannot be told.
  std::optional<bool> covers(const Access &access, int64_t offset);

  llvm::DenseMap<mlir::Operation *, std::unique_ptr<Slot>> slots;
  StepBudget budget;
};

} // namespace llvmlsp
