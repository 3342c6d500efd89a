// Moves values and bytes in and out of objects.

#include "Base/Limits.h"
#include "Run/Machine/Machine.h"
#include "Run/Values/Reinterpret.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <numeric>

namespace llvmlsp::run {

using namespace llvm;

constexpr uint8_t kFullySet = 0xFF;
/// Work on this many bytes at once takes about as long as a step.
constexpr uint64_t kBytesPerStep = 16;

Object &Memory::allocate(Object::Kind kind, uint64_t size, Align alignment,
                         const Value *birth, unsigned addressSpace) {
  Object *object = objects.allocate(kind, size, alignment, birth, addressSpace);
  if (!object)
    machine.limit(formatv("there is no room for {0:N} more bytes: a run has "
                          "{1:N} MiB, as far as its pointers reach",
                          size, limits::kRunMemoryBytes / limits::kMebibyte));
  return *object;
}

void Memory::free(Cell pointer, StringRef deallocator) {
  objects.release(heapBlockAt(pointer, deallocator), machine.place());
}

void Memory::beginScope(Object &object) {
  object.state = Object::Alive;
  object.death = nullptr;
  std::memset(object.setBits(), 0, object.size);
  object.taints.reset();
  forgetPointers({object, 0}, object.size);
  Objects::refresh(object);
}

void Memory::endScope(Object &object, const Value *end) {
  object.state = Object::OutOfScope;
  object.death = end;
  Objects::refresh(object);
}

void Memory::forgetPointers(Spot spot, uint64_t size) {
  if (ProvenanceId *pointers = spot.object.pointers.get(); pointers && size)
    std::fill(pointers + (spot.offset >> objects.wordShift),
              pointers + ((spot.offset + size - 1) >> objects.wordShift) + 1,
              0);
}

void Memory::keepPointer(Spot spot, ProvenanceId provenance) {
  objects.hold(spot.object, spot.offset >> objects.wordShift, provenance,
               machine.place());
}

void Memory::keepTaint(Spot spot, uint64_t size, TaintId taint) {
  Object &object = spot.object;
  if (!object.taints)
    object.taints = std::make_unique<TaintId[]>(object.size);
  std::fill_n(&object.taints[spot.offset], size, taint);
}

TaintId Memory::taintOfByte(Spot spot) {
  const Object &object = spot.object;
  TaintId kept = object.taints ? object.taints[spot.offset] : 0;
  return kept ? kept : machine.taints.unset(machine.place(), object.birth);
}

TaintId Memory::taintAt(Spot spot, uint64_t size) {
  const uint8_t *setBits = spot.object.setBits() + spot.offset;
  // With no early exit, the compiler does many bytes at once.
  if (std::accumulate(setBits, setBits + size, kFullySet,
                      std::bit_and<uint8_t>()) == kFullySet)
    return 0;
  return taintOfByte(
      spot.after(toStringRef({setBits, size})
                     .find_first_not_of(static_cast<char>(kFullySet))));
}

/// Returns where in memory the byte of that significance is.
static uint64_t byteOffset(uint64_t significance, const Shape &scalar,
                           const DataLayout &layout) {
  return layout.isBigEndian() ? scalar.storeBytes - 1 - significance
                              : significance;
}

void Memory::readScalar(Spot spot, Datum result) {
  const Shape &shape = *result.shape;
  const Object &object = spot.object;
  Taints &taints = machine.taints;
  for (auto [word, cell] : enumerate(result.cells())) {
    uint64_t width = std::min<uint64_t>(shape.bits - word * 64, 64),
             mask = maskTrailingOnes<uint64_t>(width), bits = 0, unset = 0,
             lowest = ~uint64_t{0};
    TaintId taint = 0;
    for (uint64_t byte : seq(divideCeil(width, 8))) {
      uint64_t at =
          spot.offset + byteOffset(word * 8 + byte, shape, machine.layout);
      lowest = std::min(lowest, at);
      bits |= uint64_t{object.bytes[at]} << byte * 8;
      uint64_t missing = static_cast<uint64_t>(kFullySet ^ object.setBits()[at])
                             << byte * 8 &
                         mask;
      if (!missing)
        continue;
      unset |= missing;
      TaintId own = taintOfByte({spot.object, at});
      if (taints.isPoison(own))
        return result.spoil(own);
      taint = taint ? taint : own;
    }
    bool isWord =
        width == uint64_t{8} << objects.wordShift && lowest % (width / 8) == 0;
    cell = {bits & mask,
            isWord && object.pointers
                ? object.pointers[lowest >> objects.wordShift]
                : 0,
            taints.limitedTo(taint, unset)};
  }
}

void Memory::writeScalar(Spot spot, Datum value) {
  const Shape &shape = *value.shape;
  const Object &object = spot.object;
  forgetPointers(spot, shape.storeBytes);
  for (auto [word, cell] : enumerate(value.cells())) {
    uint64_t width = std::min<uint64_t>(shape.bits - word * 64, 64),
             bad = machine.taints.badBits(cell.taint), lowest = ~uint64_t{0};
    for (uint64_t byte : seq(divideCeil(width, 8))) {
      uint64_t at =
          spot.offset + byteOffset(word * 8 + byte, shape, machine.layout);
      lowest = std::min(lowest, at);
      object.bytes[at] = cell.bits >> byte * 8;
      object.setBits()[at] = ~bad >> byte * 8;
      if (cell.taint)
        keepTaint({spot.object, at}, 1, cell.taint);
    }
    if (cell.provenance && width == uint64_t{8} << objects.wordShift &&
        lowest % (width / 8) == 0)
      keepPointer({spot.object, lowest}, cell.provenance);
  }
}

/// The lanes of a vector are packed, bit by bit if need be.
static bool hasPackedLanes(const Shape &shape) {
  return shape.kind == Shape::Vector && shape.element->bits % 8 != 0;
}

static uint64_t offsetOfPart(const Shape &shape, uint64_t index) {
  return shape.kind == Shape::Vector ? index * shape.element->storeBytes
                                     : shape.part(index).byte;
}

void Memory::read(Spot spot, Datum result) {
  const Shape &shape = *result.shape;
  if (shape.kind == Shape::Opaque)
    machine.unsupported("a run cannot load or store a target-specific type");
  if (shape.isScalar())
    return readScalar(spot, result);
  if (hasPackedLanes(shape)) {
    HeldDatum packed(machine.integerShape(shape.bits));
    readScalar(spot, packed.get());
    return reinterpret(packed.get(), result, machine.taints,
                       machine.layout.isBigEndian());
  }
  for (uint64_t index : seq(shape.count))
    read(spot.after(offsetOfPart(shape, index)), result.part(index));
}

void Memory::write(Spot spot, Datum value) {
  const Shape &shape = *value.shape;
  if (shape.kind == Shape::Opaque)
    machine.unsupported("a run cannot load or store a target-specific type");
  if (shape.isScalar())
    return writeScalar(spot, value);
  if (hasPackedLanes(shape)) {
    HeldDatum packed(machine.integerShape(shape.bits));
    reinterpret(value, packed.get(), machine.taints,
                machine.layout.isBigEndian());
    return writeScalar(spot, packed.get());
  }
  for (uint64_t index : seq(shape.count))
    write(spot.after(offsetOfPart(shape, index)), value.part(index));
}

void Memory::write(Spot spot, StringRef bytes) {
  forgetPointers(spot, bytes.size());
  if (!bytes.empty())
    std::memmove(spot.object.bytes + spot.offset, bytes.data(), bytes.size());
  std::memset(spot.object.setBits() + spot.offset, kFullySet, bytes.size());
}

void Memory::fill(Spot spot, Cell byte, uint64_t size) {
  machine.spend(size / kBytesPerStep);
  forgetPointers(spot, size);
  std::memset(spot.object.bytes + spot.offset, static_cast<uint8_t>(byte.bits),
              size);
  std::memset(spot.object.setBits() + spot.offset,
              static_cast<uint8_t>(~machine.taints.badBits(byte.taint)), size);
  if (byte.taint)
    keepTaint(spot, size, byte.taint);
}

void Memory::change(Cell pointer, uint64_t size, Align alignment,
                    function_ref<void(Spot)> write) {
  if (!size)
    return;
  Spot spot = check(pointer, size, alignment, Use::Write);
  if (spot.object.isShared)
    machine.concurrency->write(spot, size, [&] { write(spot); });
  else
    write(spot);
}

void Memory::load(Cell pointer, Datum result, Align alignment) {
  if (uint64_t size = result.shape->storeBytes)
    read(check(pointer, size, alignment, Use::Read), result);
}

void Memory::store(Cell pointer, Datum value, Align alignment) {
  change(pointer, value.shape->storeBytes, alignment,
         [&](Spot spot) { write(spot, value); });
}

Cell Memory::loadPointer(Cell pointer) {
  Cell value;
  load(pointer, {&machine.pointerShape(), &value});
  return value;
}

void Memory::storePointer(Cell pointer, Cell value) {
  store(pointer, {&machine.pointerShape(), &value});
}

int64_t Memory::loadInteger(Cell pointer, unsigned bits) {
  Cell value;
  load(pointer, {&machine.integerShape(bits), &value});
  machine.requireDefined(value.taint, "a number that this call reads");
  return SignExtend64(value.bits, bits);
}

void Memory::storeInteger(Cell pointer, unsigned bits, uint64_t value) {
  Cell cell = {value & maskTrailingOnes<uint64_t>(bits)};
  store(pointer, {&machine.integerShape(bits), &cell});
}

void Memory::fill(Cell to, Cell byte, uint64_t size) {
  change(to, size, Align(), [&](Spot spot) { fill(spot, byte, size); });
}

void Memory::setBytes(Cell pointer, StringRef bytes) {
  change(pointer, bytes.size(), Align(),
         [&](Spot spot) { write(spot, bytes); });
}

void Memory::copy(Cell to, Cell from, uint64_t size) {
  if (!size)
    return;
  Spot source = check(from, size, Align(), Use::Read);
  change(to, size, Align(), [&](Spot target) { copy(target, source, size); });
}

void Memory::copy(Spot target, Spot source, uint64_t size) {
  // Recording where each unset byte of a longer copy comes from would take more
  // memory than the program has. Those are blamed on the target's birth.
  constexpr uint64_t kMostTracedBytes = 1 << 16;
  const Object &object = source.object;
  machine.spend(size / kBytesPerStep);

  // The two may overlap, so all is read before anything is written.
  SmallVector<std::pair<uint64_t, ProvenanceId>, 16> pointers;
  uint64_t word = uint64_t{1} << objects.wordShift;
  if (object.pointers && (source.offset - target.offset) % word == 0)
    for (uint64_t at = alignTo(source.offset, word);
         at + word <= source.offset + size; at += word)
      if (ProvenanceId id = object.pointers[at >> objects.wordShift])
        pointers.emplace_back(at - source.offset, id);
  SmallVector<TaintId, 64> taints;
  if ((size <= kMostTracedBytes || object.taints || target.object.taints) &&
      taintAt(source, size)) {
    TaintId unwritten = machine.taints.unset(machine.place(), object.birth);
    taints.assign(size, unwritten);
    if (object.taints)
      for (auto [index, taint] : enumerate(taints))
        if (TaintId kept = object.taints[source.offset + index])
          taint = kept;
  }

  std::memmove(target.object.bytes + target.offset,
               object.bytes + source.offset, size);
  std::memmove(target.object.setBits() + target.offset,
               object.setBits() + source.offset, size);
  forgetPointers(target, size);
  for (auto [offset, id] : pointers)
    keepPointer(target.after(offset), id);
  if (!taints.empty()) {
    keepTaint(target, 0, 0);
    llvm::copy(taints, &target.object.taints[target.offset]);
  }
}

void Memory::copyApart(Cell to, Cell from, uint64_t size) {
  copy(to, from, size);
  if (uint64_t distance = AbsoluteDifference(to.bits, from.bits);
      distance != 0 && distance < size)
    machine.fault(Code::CopyOverlaps,
                  formatv("this copies {0} bytes between places that are {1} "
                          "apart, so they overlap",
                          size, distance));
}

StringRef Memory::bytesAt(Cell pointer, uint64_t size) {
  if (!size)
    return "";
  Spot spot = check(pointer, size, Align(), Use::Read);
  machine.spend(size / kBytesPerStep);
  machine.requireDefined(taintAt(spot, size), "a byte that this call reads");
  return toStringRef({spot.object.bytes + spot.offset, size});
}

StringRef Memory::stringAt(Cell pointer, uint64_t mostBytes) {
  if (!mostBytes)
    return "";
  check(pointer, 1, Align(), Use::Read);
  const Object &object = *objects.of(pointer);
  uint64_t offset = pointer.bits - object.base;
  StringRef rest = toStringRef({object.bytes + offset, object.size - offset})
                       .take_front(mostBytes);
  size_t end = rest.find('\0');
  if (end != StringRef::npos)
    return bytesAt(pointer, end + 1).drop_back();
  rest = bytesAt(pointer, rest.size());
  if (rest.size() < mostBytes)
    machine.fault(Code::StringUnterminated,
                  "this reads a string that has no NUL before the end of " +
                      describe(object),
                  {{object.birth, "that memory was made here"}});
  return rest;
}

} // namespace llvmlsp::run
