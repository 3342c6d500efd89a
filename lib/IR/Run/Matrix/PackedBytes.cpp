#include "Run/Matrix/PackedBytes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

namespace llvmlsp::run {

using namespace llvm;

void PackedBytes::append(uint64_t bits, unsigned size, TaintId taint) {
  assert(end + size + sizeof bits <= bytes.size());
  support::endian::write64le(bytes.data() + end, bits);
  end += size;
  if (!taint)
    return;
  flaws.resize(bytes.size());
  uint64_t bad = machine.taints.badBits(taint);
  for (size_t at = end - size; at < end; ++at, bad >>= 8)
    flaws[at] = {settled(taint), static_cast<uint8_t>(bad)};
}

void PackedBytes::appendRegisters(ArrayRef<Datum> registers) {
  for (Datum each : registers) {
    unsigned size = each.shape->lane().bits / 8;
    for (const Cell &cell : each.cells())
      append(cell.bits, size, cell.taint);
  }
}

void PackedBytes::appendAccumulators(ArrayRef<Datum> registers) {
  for (Datum each : registers) {
    unsigned size = each.shape->lane().bits / 8;
    for (const Cell &cell : each.cells())
      append(cell.bits, size,
             settled(cell.taint) == cell.taint ? cell.taint : 0);
  }
}

void PackedBytes::appendMemory(Cell pointer, unsigned size, Align alignment) {
  Memory &memory = machine.memory;
  Spot spot = memory.check(pointer, size, alignment, Use::Read);
  if (!memory.taintAt(spot, size)) {
    assert(end + size <= bytes.size());
    std::memcpy(bytes.data() + end, spot.object.bytes + spot.offset, size);
    end += size;
    return;
  }
  const Shape &shape = machine.integerShape(8);
  for (unsigned offset : seq(size)) {
    Cell byte;
    memory.read(spot.after(offset), {&shape, &byte});
    append(byte.bits, 1, byte.taint);
  }
}

Cell PackedBytes::takeCell(unsigned size) {
  assert(begin + size <= end);
  Cell cell = {support::endian::read64le(bytes.data() + begin) &
               maskTrailingOnes<uint64_t>(size * 8)};
  if (isTainted()) {
    uint64_t bad = 0;
    for (unsigned offset : seq(size)) {
      Flaw flaw = flaws[begin + offset];
      if (flaw.bits)
        cell.taint = machine.taints.worse(cell.taint, flaw.taint);
      bad |= uint64_t{flaw.bits} << offset * 8;
    }
    cell.taint = machine.taints.limitedTo(cell.taint, bad);
  }
  begin += size;
  return cell;
}

void PackedBytes::moveToRegisters(Datum registers) {
  if (registers.shape->kind == Shape::Record) {
    for (uint64_t index : seq(registers.shape->count))
      moveToRegisters(registers.part(index));
    return;
  }
  unsigned size = registers.shape->lane().bits / 8;
  for (Cell &cell : registers.cells())
    cell.take(takeCell(size));
}

void PackedBytes::moveToMemory(Cell pointer, unsigned size, Align alignment) {
  Memory &memory = machine.memory;
  memory.change(pointer, size, alignment, [&](Spot spot) {
    if (!isTainted()) {
      memory.write(spot, toStringRef(ArrayRef(bytes).slice(begin, size)));
      begin += size;
      return;
    }
    const Shape &shape = machine.integerShape(8);
    for (unsigned offset : seq(size)) {
      Cell byte = takeCell(1);
      memory.write(spot.after(offset), Datum{&shape, &byte});
    }
  });
}

PackedBytes PackedBytes::gathered(ArrayRef<uint32_t> offsets) const {
  PackedBytes result(machine, offsets.size());
  result.end = offsets.size();
  transform(offsets, result.bytes.data(),
            [from = data()](uint32_t offset) { return from[offset]; });
  if (isTainted()) {
    result.flaws.resize(result.bytes.size());
    transform(offsets, result.flaws.begin(),
              [&](uint32_t offset) { return flaws[offset]; });
  }
  return result;
}

TaintId PackedBytes::taintOfBits(size_t first, unsigned width) const {
  unsigned mask = maskTrailingOnes<unsigned>(std::min(width, 8U)) << first % 8;
  TaintId taint = 0;
  for (Flaw flaw : ArrayRef(flaws).slice(first / 8, divideCeil(width, 8)))
    if (flaw.bits & mask)
      taint = machine.taints.worse(taint, flaw.taint);
  return machine.taints.limitedTo(taint, ~uint64_t{0});
}

} // namespace llvmlsp::run
