// Quick steps for moves, addresses, loads and stores.

#include "Run/Steps/Handlers.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

const Step *moveOne(const Step *step, Cell *slots, Machine &machine) {
  slots[step->result].take(slots[step->a]);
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
  const Cell &base = slots[step->a];
  if (LLVM_UNLIKELY(
          (!isPlainOffset<hasFlags, isUnsigned>(base, step->number, machine))))
    HAND_TO(generalStep);
  slots[step->result].assign(base.bits + step->number, base.marks());
  GO_ON(step + 1);
}

template <bool hasFlags, bool isUnsigned>
const Step *addIndex(const Step *step, Cell *slots, Machine &machine) {
  const Cell &base = slots[step->a], &index = slots[step->b];
  int64_t offset = 0;
  if (LLVM_UNLIKELY(
          (index.taint ||
           __builtin_mul_overflow(
               static_cast<int64_t>(index.bits << step->c) >> step->c,
               static_cast<int64_t>(step->number), &offset) ||
           !isPlainOffset<hasFlags, isUnsigned>(base, offset, machine))))
    HAND_TO(generalStep);
  slots[step->result].assign(base.bits + offset, base.marks());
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

/// Whether an access of `size` bytes needs no further check.
template <Use use>
bool isPlainAccess(const Cell &pointer, const Provenance &bounds, uint64_t size,
                   const Step *step, const Memory &memory) {
  uint64_t offset = pointer.bits - bounds.base,
           limit = use == Use::Read ? bounds.readable : bounds.writable;
  return pointer.marks() == bounds.id && offset < limit &&
         offset + size <= limit && !(pointer.bits & step->number) &&
         bounds.serial >=
             (use == Use::Read ? memory.readFloor : memory.writeFloor);
}

/// `mayBePointer` is for a number of a pointer's size.
template <typename Number, bool mayBePointer, bool isVector>
const Step *load(const Step *step, Cell *slots, Machine &machine) {
  const Cell &pointer = slots[step->a];
  const Provenance &from = machine.memory.objects.at(pointer.provenance);
  uint64_t offset = pointer.bits - from.base, lanes = isVector ? step->c : 1;
  if (LLVM_UNLIKELY(!isPlainAccess<Use::Read>(
          pointer, from, lanes * sizeof(Number), step, machine.memory)))
    HAND_TO(generalStep);
  for (uint64_t lane = 0; lane < lanes; ++lane, offset += sizeof(Number)) {
    if (LLVM_UNLIKELY(readAt<Number>(from.bytes + from.size + offset) !=
                      kAllSet<Number>))
      HAND_TO(generalStep);
    uint64_t marks = 0;
    if constexpr (mayBePointer)
      if (const ProvenanceId *pointers = from.object->pointers.get();
          pointers && offset % sizeof(Number) == 0)
        marks = pointers[offset / sizeof(Number)];
    slots[step->result + lane].assign(readAt<Number>(from.bytes + offset),
                                      marks);
  }
  GO_ON(step + 1);
}

/// Finishes the store of a pointer that its object must hear of.
LLVM_ATTRIBUTE_NOINLINE const Step *holdPointer(const Step *step, Cell *slots,
                                                Machine &machine) {
  Objects &objects = machine.memory.objects;
  const Cell &pointer = slots[step->a];
  Object &object = *objects.at(pointer.provenance).object;
  objects.hold(object, (pointer.bits - object.base) >> objects.wordShift,
               slots[step->b].provenance, step->site->instruction);
  GO_ON(step + 1);
}

template <typename Number, bool mayBePointer, bool isVector>
const Step *store(const Step *step, Cell *slots, Machine &machine) {
  const Cell &pointer = slots[step->a];
  const Provenance &to = machine.memory.objects.at(pointer.provenance);
  uint64_t offset = pointer.bits - to.base, lanes = isVector ? step->c : 1;
  if (LLVM_UNLIKELY(!isPlainAccess<Use::Write>(
          pointer, to, lanes * sizeof(Number), step, machine.memory)))
    HAND_TO(generalStep);
  ProvenanceId *pointers = to.object->pointers.get();
  for (uint64_t lane = 0; lane < lanes; ++lane, offset += sizeof(Number)) {
    const Cell &value = slots[step->b + lane];
    ProvenanceId provenance = mayBePointer ? value.provenance : 0;
    if (LLVM_UNLIKELY(value.taint ||
                      (provenance && (isVector || offset % sizeof(Number)))))
      HAND_TO(generalStep);
    uint8_t *bytes = to.bytes + offset, *setBits = bytes + to.size;
    writeAt<Number>(bytes, value.bits);
    writeAt(setBits, kAllSet<Number>);
    if (provenance) {
      if (!pointers || provenance & Objects::kIsBorrow)
        HAND_TO(holdPointer);
      pointers[offset / sizeof(Number)] = provenance;
    } else if (pointers) {
      unsigned shift = machine.memory.objects.wordShift;
      pointers[offset >> shift] = 0;
      pointers[(offset + sizeof(Number) / 2) >> shift] = 0;
      pointers[(offset + sizeof(Number) - 1) >> shift] = 0;
    }
  }
  GO_ON(step + 1);
}

template <typename Number, bool isVector>
Handler accessHandler(Use use, bool isWord) {
  if (use == Use::Read)
    return isWord ? load<Number, true, isVector>
                  : load<Number, false, isVector>;
  return isWord ? store<Number, true, isVector>
                : store<Number, false, isVector>;
}

template <typename Number>
Handler accessHandler(Use use, const Shape &shape, unsigned wordShift) {
  bool isWord = sizeof(Number) == 1U << wordShift;
  return shape.kind == Shape::Vector
             ? accessHandler<Number, true>(use, isWord)
             : accessHandler<Number, false>(use, isWord);
}

Handler accessHandler(Use use, const Shape &shape, const Machine &machine) {
  unsigned wordShift = machine.memory.objects.wordShift;
  if (!shape.lane().isScalar() || wordShift < 2 ||
      machine.layout.isLittleEndian() != sys::IsLittleEndianHost)
    return nullptr;
  switch (shape.lane().bits) {
  case 8:
    return accessHandler<uint8_t>(use, shape, wordShift);
  case 16:
    return accessHandler<uint16_t>(use, shape, wordShift);
  case 32:
    return accessHandler<uint32_t>(use, shape, wordShift);
  case 64:
    return accessHandler<uint64_t>(use, shape, wordShift);
  default:
    return nullptr;
  }
}

} // namespace

const Step *allocaStep(const Step *step, Cell *slots, Machine &machine) {
  machine.frames.back().step = step;
  const Site &site = *step->site;
  const auto &alloca = *cast<AllocaInst>(site.instruction);
  const Cell &count = slots[step->a];
  if (count.taint)
    machine.requireDefined(count.taint, "the number of elements");
  Object &object = machine.memory.allocate(
      Object::Stack, SaturatingMultiply(count.bits, step->number),
      alloca.getAlign(), &alloca, alloca.getAddressSpace());
  if (step->b)
    machine.memory.endScope(object, /*end=*/nullptr);
  slots[step->result].take(object.pointer());
  GO_ON(step + 1);
}

const Step *lifetimeStep(const Step *step, Cell *slots, Machine &machine) {
  Memory &memory = machine.memory;
  // The operand is an `alloca` or poison.
  if (Provenance *slot = memory.objects.find(slots[step->a].provenance);
      slot && slot->object->state != Object::Dead)
    step->b ? memory.beginScope(*slot->object)
            : memory.endScope(*slot->object, step->site->instruction);
  GO_ON(step + 1);
}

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
