#pragma once

#include "Run/Machine/Machine.h"

namespace llvmlsp::run {

/// The bytes of registers or of memory, one after another and with their
/// taints. Both vendors' GPUs are little-endian.
class PackedBytes {
public:
  /// `size` is how many bytes there will be.
  PackedBytes(Machine &machine, size_t size)
      : machine(machine), bytes(size + sizeof(uint64_t)) {}

  /// Each adds to the end.
  void append(uint64_t bits, unsigned size, TaintId taint);
  void appendRegisters(ArrayRef<Datum> registers);
  /// This takes a result that is held back as if it had been waited for.
  void appendAccumulators(ArrayRef<Datum> registers);
  void appendMemory(Cell pointer, unsigned size, llvm::Align alignment);

  /// Each takes from the front. `registers` may be a struct.
  void moveToRegisters(Datum registers);
  void moveToMemory(Cell pointer, unsigned size, llvm::Align alignment);

  /// Returns the bytes at these offsets.
  PackedBytes gathered(ArrayRef<uint32_t> offsets) const;

  /// Eight bytes may be read at any offset.
  const uint8_t *data() const { return bytes.data(); }
  bool isTainted() const { return !flaws.empty(); }
  /// Returns the taint of a number that depends on `width` bits from `first`.
  TaintId taintOfBits(size_t first, unsigned width) const;

private:
  struct Flaw {
    TaintId taint = 0;
    uint8_t bits = 0;
  };

  Cell takeCell(unsigned size);

  Machine &machine;
  std::vector<uint8_t> bytes;
  /// There is one flaw for each byte, or none if all are defined.
  std::vector<Flaw> flaws;
  size_t begin = 0, end = 0;
};

} // namespace llvmlsp::run
