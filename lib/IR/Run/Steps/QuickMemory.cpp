// Quick steps for moves, addresses, loads and stores.

#include "Base/Limits.h"
#include "Run/Steps/Handlers.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

const Step *moveOne(const Step *step, Cell *slots, Machine &machine) {
  cellAt(slots, step->result).take(cellAt(slots, step->a));
  GO_ON(step + 1);
}

const Step *moveMany(const Step *step, Cell *slots, Machine &machine) {
  std::copy_n(&cellAt(slots, step->a), step->number,
              &cellAt(slots, step->result));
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

template <Addressing addressing, typename Address, bool hasFlags,
          bool isUnsigned>
const Step *addressStep(const Step *step, Cell *slots, Machine &machine) {
  const Cell &base = cellAt(slots, step->a);
  auto offset = static_cast<int64_t>(step->number);
  if constexpr (addressing == Addressing::Index)
    if (const Cell &index = cellAt(slots, step->b);
        LLVM_UNLIKELY(index.taint ||
                      __builtin_mul_overflow(signedValue(index.bits, step->c),
                                             offset, &offset)))
      HAND_TO(generalStep);
  if (LLVM_UNLIKELY(
          (!isPlainOffset<hasFlags, isUnsigned>(base, offset, machine))))
    HAND_TO(generalStep);
  cellAt(slots, step->result)
      .assign(static_cast<Address>(base.bits + offset), base.marks());
  GO_ON(step + 1);
}

template <Addressing addressing, typename Address>
Handler addressWithFlags(GEPNoWrapFlags flags) {
  if (flags.hasNoUnsignedWrap())
    return addressStep<addressing, Address, true, true>;
  return flags.hasNoUnsignedSignedWrap()
             ? addressStep<addressing, Address, true, false>
             : addressStep<addressing, Address, false, false>;
}

/// Does only the first of a step that makes an address and its access.
template <Addressing addressing>
LLVM_ATTRIBUTE_NOINLINE const Step *addressAlone(const Step *step, Cell *slots,
                                                 Machine &machine) {
  const Site &site = *step->site;
  HAND_TO(addressHandler(*cast<GetElementPtrInst>(site.instruction), addressing,
                         site.result.shape->bits));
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

/// Returns what an access reaches if it needs no further check, with `step`
/// moved on to the access. An address that has gone forward within its object
/// keeps every flag.
template <Use use, Addressing addressing, bool isVector>
LLVM_ATTRIBUTE_ALWAYS_INLINE const Provenance *
plainTarget(const Step *&step, Cell *slots, uint64_t laneBytes,
            const Memory &memory, uint64_t &offset) {
  // So a negative index of 32 bits, taken as unsigned, is out of bounds.
  static_assert(limits::kRunMemoryBytes <= uint64_t{1} << 31);
  const Step *access = addressing == Addressing::Direct ? step : step + 1;
  const Cell &base = cellAt(slots, step->a);
  const Provenance &bounds = memory.objects.at(base.provenance);
  uint64_t distance = addressing == Addressing::Direct ? 0 : step->number;
  if constexpr (addressing == Addressing::Index)
    if (const Cell &index = cellAt(slots, step->b);
        index.taint || __builtin_mul_overflow(index.bits, distance, &distance))
      return nullptr;
  uint64_t address = base.bits + distance,
           limit = use == Use::Read ? bounds.readable : bounds.writable;
  if (base.marks() != bounds.id ||
      __builtin_add_overflow(base.bits - bounds.base, distance, &offset) ||
      offset >= limit ||
      limit - offset < laneBytes * (isVector ? access->c : 1) ||
      address & access->number ||
      bounds.serial < (use == Use::Read ? memory.readFloor : memory.writeFloor))
    return nullptr;
  if constexpr (addressing != Addressing::Direct)
    cellAt(slots, step->result).assign(address, bounds.id);
  step = access;
  return &bounds;
}

template <Addressing addressing>
constexpr Handler kSlowerStep =
    addressing == Addressing::Direct ? generalStep : addressAlone<addressing>;

/// `mayBePointer` is for a number of a pointer's size.
template <typename Number, Addressing addressing, bool mayBePointer,
          bool isVector>
const Step *load(const Step *step, Cell *slots, Machine &machine) {
  uint64_t offset = 0;
  const Provenance *target = plainTarget<Use::Read, addressing, isVector>(
      step, slots, sizeof(Number), machine.memory, offset);
  if (LLVM_UNLIKELY(!target))
    HAND_TO(kSlowerStep<addressing>);
  const Provenance &from = *target;
  uint64_t lanes = isVector ? step->c : 1;
  for (uint64_t lane = 0; lane < lanes; ++lane, offset += sizeof(Number)) {
    if (LLVM_UNLIKELY(readAt<Number>(from.bytes + from.size + offset) !=
                      kAllSet<Number>))
      HAND_TO(generalStep);
    uint64_t marks = 0;
    if constexpr (mayBePointer)
      if (const ProvenanceId *pointers = from.object->pointers.get();
          pointers && offset % sizeof(Number) == 0)
        marks = pointers[offset / sizeof(Number)];
    (&cellAt(slots, step->result))[lane].assign(
        readAt<Number>(from.bytes + offset), marks);
  }
  GO_ON(step + 1);
}

/// Finishes the store of a pointer that its object must be told of.
LLVM_ATTRIBUTE_NOINLINE const Step *holdPointer(const Step *step, Cell *slots,
                                                Machine &machine) {
  Objects &objects = machine.memory.objects;
  const Cell &pointer = cellAt(slots, step->a);
  Object &object = *objects.at(pointer.provenance).object;
  objects.hold(object, (pointer.bits - object.base) >> objects.wordShift,
               cellAt(slots, step->b).provenance, step->site->instruction);
  GO_ON(step + 1);
}

template <typename Number, Addressing addressing, bool mayBePointer,
          bool isVector>
const Step *store(const Step *step, Cell *slots, Machine &machine) {
  uint64_t offset = 0;
  const Provenance *target = plainTarget<Use::Write, addressing, isVector>(
      step, slots, sizeof(Number), machine.memory, offset);
  if (LLVM_UNLIKELY(!target))
    HAND_TO(kSlowerStep<addressing>);
  const Provenance &to = *target;
  uint64_t lanes = isVector ? step->c : 1;
  ProvenanceId *pointers = to.object->pointers.get();
  for (uint64_t lane = 0; lane < lanes; ++lane, offset += sizeof(Number)) {
    const Cell &value = (&cellAt(slots, step->b))[lane];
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

template <typename Number, Addressing addressing, bool isVector>
Handler loadOrStore(bool isLoad, bool isWord) {
  if (isLoad)
    return isWord ? load<Number, addressing, true, isVector>
                  : load<Number, addressing, false, isVector>;
  return isWord ? store<Number, addressing, true, isVector>
                : store<Number, addressing, false, isVector>;
}

template <typename Number, Addressing addressing>
Handler accessOfNumbers(bool isLoad, const Shape &shape, unsigned wordShift) {
  bool isWord = sizeof(Number) == 1U << wordShift;
  return shape.kind == Shape::Vector
             ? loadOrStore<Number, addressing, true>(isLoad, isWord)
             : loadOrStore<Number, addressing, false>(isLoad, isWord);
}

template <Addressing addressing>
Handler accessOfShape(bool isLoad, const Shape &shape, unsigned wordShift) {
  switch (shape.lane().bits) {
  case 8:
    return accessOfNumbers<uint8_t, addressing>(isLoad, shape, wordShift);
  case 16:
    return accessOfNumbers<uint16_t, addressing>(isLoad, shape, wordShift);
  case 32:
    return accessOfNumbers<uint32_t, addressing>(isLoad, shape, wordShift);
  case 64:
    return accessOfNumbers<uint64_t, addressing>(isLoad, shape, wordShift);
  default:
    return nullptr;
  }
}

} // namespace

const Step *allocaStep(const Step *step, Cell *slots, Machine &machine) {
  machine.frames.back().step = step;
  const Site &site = *step->site;
  const auto &alloca = *cast<AllocaInst>(site.instruction);
  const Cell &count = cellAt(slots, step->a);
  if (count.taint)
    machine.requireDefined(count.taint, "the number of elements");
  Object &object = machine.memory.allocate(
      Object::Stack, SaturatingMultiply(count.bits, step->number),
      alloca.getAlign(), &alloca, alloca.getAddressSpace());
  if (step->b)
    machine.memory.endScope(object, /*end=*/nullptr);
  cellAt(slots, step->result).take(object.pointer());
  GO_ON(step + 1);
}

const Step *lifetimeStep(const Step *step, Cell *slots, Machine &machine) {
  Memory &memory = machine.memory;
  // The operand is an `alloca` or poison.
  if (Provenance *slot = memory.objects.find(cellAt(slots, step->a).provenance);
      slot && slot->object->state != Object::Dead)
    step->b ? memory.beginScope(*slot->object)
            : memory.endScope(*slot->object, step->site->instruction);
  GO_ON(step + 1);
}

Handler moveHandler(uint64_t cells) { return cells == 1 ? moveOne : moveMany; }

Handler addressHandler(const GetElementPtrInst &gep, Addressing addressing,
                       uint64_t width) {
  GEPNoWrapFlags flags = gep.getNoWrapFlags();
  if (addressing == Addressing::Index)
    return width == 64 ? addressWithFlags<Addressing::Index, uint64_t>(flags)
                       : addressWithFlags<Addressing::Index, uint32_t>(flags);
  return width == 64 ? addressWithFlags<Addressing::Offset, uint64_t>(flags)
                     : addressWithFlags<Addressing::Offset, uint32_t>(flags);
}

Handler accessHandler(const Instruction &access, const Shape &shape,
                      Addressing addressing, const Machine &machine) {
  const auto *load = dyn_cast<LoadInst>(&access);
  unsigned wordShift = machine.memory.objects.wordShift;
  if (!shape.lane().isScalar() || wordShift < 2 ||
      machine.layout.isLittleEndian() != sys::IsLittleEndianHost ||
      (load && ValuePromise::of(*load).isDemanding()))
    return nullptr;
  auto choose =
      addressing == Addressing::Direct   ? accessOfShape<Addressing::Direct>
      : addressing == Addressing::Offset ? accessOfShape<Addressing::Offset>
                                         : accessOfShape<Addressing::Index>;
  return choose(load, shape, wordShift);
}

} // namespace llvmlsp::run
