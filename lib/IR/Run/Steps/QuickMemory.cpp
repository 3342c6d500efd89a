// Quick steps for moves, addresses, loads and stores.

#include "Run/Steps/Handlers.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

const Step *moveOne(const Step *step, Cell *slots, Machine &machine) {
  slots[step->result] = slots[step->a];
  GO_ON(step + 1);
}

const Step *moveMany(const Step *step, Cell *slots, Machine &machine) {
  std::copy_n(slots + step->a, step->number, slots + step->result);
  GO_ON(step + 1);
}

/// An address that stays within its object wraps in no way.
template <bool hasFlags, bool isUnsigned>
bool isPlainOffset(const Cell &base, int64_t offset, const Machine &machine) {
  if (!hasFlags)
    return !base.taint;
  const Provenance &bounds = machine.memory.objects.at(base.provenance);
  return base.marks() == bounds.id && bounds.holds(base.bits) &&
         bounds.holds(base.bits + offset) && (!isUnsigned || offset >= 0);
}

template <bool hasFlags, bool isUnsigned>
const Step *addOffset(const Step *step, Cell *slots, Machine &machine) {
  Cell base = slots[step->a];
  if (LLVM_UNLIKELY(
          (!isPlainOffset<hasFlags, isUnsigned>(base, step->number, machine))))
    HAND_TO(generalStep);
  base.bits += step->number;
  slots[step->result] = base;
  GO_ON(step + 1);
}

template <bool hasFlags, bool isUnsigned>
const Step *addIndex(const Step *step, Cell *slots, Machine &machine) {
  Cell base = slots[step->a];
  const Cell &index = slots[step->b];
  int64_t offset = 0;
  if (LLVM_UNLIKELY(
          (index.taint ||
           __builtin_mul_overflow(
               static_cast<int64_t>(index.bits << step->c) >> step->c,
               static_cast<int64_t>(step->number), &offset) ||
           !isPlainOffset<hasFlags, isUnsigned>(base, offset, machine))))
    HAND_TO(generalStep);
  base.bits += offset;
  slots[step->result] = base;
  GO_ON(step + 1);
}

template <typename Number>
Number readAt(const uint8_t *bytes) {
  Number number = 0;
  std::memcpy(&number, bytes, sizeof number);
  return number;
}

template <typename Number>
void writeAt(uint8_t *bytes, Number number) {
  std::memcpy(bytes, &number, sizeof number);
}

template <typename Number>
constexpr Number kAllSet = std::numeric_limits<Number>::max();

/// `mayBePointer` is for a number of a pointer's size.
template <typename Number, bool mayBePointer>
const Step *load(const Step *step, Cell *slots, Machine &machine) {
  const Cell &pointer = slots[step->a];
  const Provenance &from = machine.memory.objects.at(pointer.provenance);
  uint64_t offset = pointer.bits - from.base;
  if (LLVM_UNLIKELY(pointer.marks() != from.id || offset >= from.readable ||
                    offset + sizeof(Number) > from.readable ||
                    pointer.bits & step->number ||
                    from.serial < machine.memory.readFloor ||
                    readAt<Number>(from.bytes + from.size + offset) !=
                        kAllSet<Number>))
    HAND_TO(generalStep);
  Cell value = {readAt<Number>(from.bytes + offset)};
  if constexpr (mayBePointer)
    if (const ProvenanceId *pointers = from.object->pointers.get();
        pointers && offset % sizeof(Number) == 0)
      value.provenance = pointers[offset / sizeof(Number)];
  slots[step->result] = value;
  GO_ON(step + 1);
}

template <typename Number, bool mayBePointer>
const Step *store(const Step *step, Cell *slots, Machine &machine) {
  const Cell &pointer = slots[step->a];
  Cell value = slots[step->b];
  const Provenance &to = machine.memory.objects.at(pointer.provenance);
  uint64_t offset = pointer.bits - to.base;
  if (LLVM_UNLIKELY(pointer.marks() != to.id || offset >= to.writable ||
                    offset + sizeof(Number) > to.writable ||
                    pointer.bits & step->number ||
                    to.serial < machine.memory.writeFloor || value.taint))
    HAND_TO(generalStep);
  ProvenanceId *pointers = to.object->pointers.get();
  if (mayBePointer && value.provenance) {
    if (!pointers || offset % sizeof(Number) ||
        value.provenance & Objects::kIsBorrow)
      HAND_TO(generalStep);
    pointers[offset / sizeof(Number)] = value.provenance;
  } else if (pointers) {
    unsigned shift = machine.memory.objects.wordShift;
    pointers[offset >> shift] = 0;
    pointers[(offset + sizeof(Number) / 2) >> shift] = 0;
    pointers[(offset + sizeof(Number) - 1) >> shift] = 0;
  }
  uint8_t *bytes = to.bytes + offset, *setBits = bytes + to.size;
  writeAt<Number>(bytes, value.bits);
  writeAt(setBits, kAllSet<Number>);
  GO_ON(step + 1);
}

template <typename Number>
Handler accessHandler(Use use, bool isWord) {
  if (use == Use::Read)
    return isWord ? load<Number, true> : load<Number, false>;
  return isWord ? store<Number, true> : store<Number, false>;
}

Handler accessHandler(Use use, const Shape &shape, const Machine &machine) {
  unsigned wordShift = machine.memory.objects.wordShift;
  if (!shape.isScalar() || wordShift < 2 ||
      machine.layout.isLittleEndian() != sys::IsLittleEndianHost)
    return nullptr;
  bool isWord = shape.storeBytes == 1U << wordShift;
  switch (shape.bits) {
  case 8:
    return accessHandler<uint8_t>(use, isWord);
  case 16:
    return accessHandler<uint16_t>(use, isWord);
  case 32:
    return accessHandler<uint32_t>(use, isWord);
  case 64:
    return accessHandler<uint64_t>(use, isWord);
  default:
    return nullptr;
  }
}

} // namespace

Handler moveHandler(uint64_t cells) { return cells == 1 ? moveOne : moveMany; }

Handler offsetHandler(GEPNoWrapFlags flags) {
  if (flags.hasNoUnsignedWrap())
    return addOffset<true, true>;
  return flags.hasNoUnsignedSignedWrap() ? addOffset<true, false>
                                         : addOffset<false, false>;
}

Handler indexHandler(GEPNoWrapFlags flags) {
  if (flags.hasNoUnsignedWrap())
    return addIndex<true, true>;
  return flags.hasNoUnsignedSignedWrap() ? addIndex<true, false>
                                         : addIndex<false, false>;
}

Handler loadHandler(const LoadInst &load, const Shape &shape,
                    const Machine &machine) {
  return ValuePromise::of(load).isDemanding()
             ? nullptr
             : accessHandler(Use::Read, shape, machine);
}

Handler storeHandler(const Shape &shape, const Machine &machine) {
  return accessHandler(Use::Write, shape, machine);
}

} // namespace llvmlsp::run
