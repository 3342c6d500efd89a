// The values of a running program.
#pragma once

#include "Run/Values/Shape.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"

#include <atomic>
#include <bit>

namespace llvmlsp::run {

/// Names a `Provenance` in `Objects`. It is 0 if a value has none.
using ProvenanceId = uint32_t;
/// Names an entry of `Taints`. It is 0 for a value that is fully defined.
using TaintId = uint32_t;

/// The top bits of a taint are 0, unless its cell already has the right bits
/// but may not be used until some asynchronous work is awaited. They then
/// identify that group of work.
constexpr unsigned kGroupShift = 26, kGroupCount = 63;
constexpr TaintId settled(TaintId taint) { return taint % (1 << kGroupShift); }
constexpr TaintId heldBackFor(TaintId taint, uint32_t group) {
  return taint | (group % kGroupCount + 1) << kGroupShift;
}
/// Whether the taint waits for one of the groups from `first` up to `end`.
constexpr bool isHeldBackFor(TaintId taint, uint32_t first, uint32_t end) {
  uint32_t mark = taint >> kGroupShift;
  return mark && (mark - 1 + kGroupCount - first % kGroupCount) % kGroupCount <
                     end - first;
}

/// Up to 64 bits of a scalar. The bits above its width are 0. A wider scalar
/// takes several cells, the lowest bits first.
struct Cell {
  uint64_t bits = 0;
  ProvenanceId provenance = 0;
  TaintId taint = 0;

  /// Returns the taint and the provenance together. Both are 0 for a plain
  /// number, so one test rules out both.
  uint64_t marks() const { return uint64_t{taint} << 32 | provenance; }
  /// These write the cell in the two halves in which it is read, since a
  /// processor stalls on a load that gathers from several stores. The fence
  /// keeps the compiler from joining the halves.
  void assign(uint64_t newBits, uint64_t newMarks) {
    bits = newBits;
    std::atomic_signal_fence(std::memory_order_seq_cst);
    if constexpr (std::endian::native == std::endian::big)
      newMarks = std::rotl(newMarks, 32);
    std::memcpy(reinterpret_cast<char *>(this) + sizeof bits, &newMarks,
                sizeof newMarks);
  }
  void take(const Cell &other) { assign(other.bits, other.marks()); }
};

/// Returns the address `bytes` further on, with no check of its bounds.
inline Cell offsetBy(Cell pointer, int64_t bytes) {
  pointer.bits += bytes;
  return pointer;
}

/// A view of a value of any type. Its lanes and fields lie one after another.
struct Datum {
  const Shape *shape = nullptr;
  Cell *first = nullptr;

  llvm::MutableArrayRef<Cell> cells() const { return {first, shape->cells}; }
  Cell &cell() const { return *first; }
  unsigned width() const { return shape->bits; }

  /// Returns a lane, an element or a field.
  Datum part(uint64_t index) const {
    Shape::Part part = shape->part(index);
    return {part.shape, first + part.cell};
  }
  /// A scalar is each of its own lanes.
  Datum lane(uint64_t index) const {
    return shape->kind == Shape::Vector ? part(index) : *this;
  }
  auto laneIndices() const { return llvm::seq(shape->lanes()); }

  /// Returns the first of its cells' taints, or 0.
  TaintId taint() const;

  /// These read a scalar, and ignore its taint.
  llvm::APInt integer() const;
  llvm::APFloat real() const;
  uint64_t zeroExtended() const { return first->bits; }
  int64_t signExtended() const {
    return llvm::SignExtend64(first->bits, std::min(width(), 64U));
  }

  /// These make a scalar a defined number. The first cuts `bits` to its width.
  void set(uint64_t bits) const;
  void set(const llvm::APInt &value) const;
  void set(const llvm::APFloat &value) const { set(value.bitcastToAPInt()); }
  void copyFrom(Datum other) const { llvm::copy(other.cells(), first); }
  /// Taints the whole value.
  void spoil(TaintId taint) const {
    llvm::fill(cells(), Cell{0, 0, settled(taint)});
  }
};

/// A value that owns its cells. It starts as zero.
class HeldDatum {
public:
  explicit HeldDatum(const Shape &shape) : shape(&shape), cells(shape.cells) {}
  explicit HeldDatum(Datum datum)
      : shape(datum.shape), cells(ArrayRef<Cell>(datum.cells())) {}
  HeldDatum(const Shape &shape, Cell cell) : shape(&shape), cells({cell}) {}

  Datum get() { return {shape, cells.data()}; }

private:
  const Shape *shape;
  SmallVector<Cell, 2> cells;
};

} // namespace llvmlsp::run
