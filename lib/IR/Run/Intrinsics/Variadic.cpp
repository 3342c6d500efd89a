#include "Run/Intrinsics/Variadic.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

/// A target's `va_list`. LLVM does not know it, so a test compares this with
/// the code that clang makes.
struct ListLayout {
  struct Counter {
    unsigned offset, bits;
    /// The counter's value once no register is left.
    uint64_t spent;
  };

  uint64_t bytes = 0;
  unsigned cursorOffset = 0;
  SmallVector<Counter, 2> counters = {};
};

ListLayout listLayoutOf(Machine &machine) {
  const Triple &triple = machine.module.getTargetTriple();
  uint64_t pointer = machine.layout.getPointerSize();
  if (triple.isOSWindows() || triple.isUEFI())
    return {pointer};
  if (triple.getArch() == Triple::x86_64)
    return {8 + 2 * pointer, 8, {{0, 32, 48}, {4, 32, 176}}};
  if (triple.isAArch64() && !triple.isOSDarwin())
    return {32, 0, {{24, 32, 0}, {28, 32, 0}}};
  if (triple.isSystemZ() && !triple.isOSzOS())
    return {32, 16, {{0, 64, 5}, {8, 64, 4}}};
  if (triple.isPPC32() && !triple.isOSAIX())
    return {12, 4, {{0, 8, 8}, {1, 8, 8}}};
  if (triple.getArch() == Triple::hexagon || triple.getArch() == Triple::xtensa)
    machine.unsupported("a variadic function cannot be run for this target");
  return {pointer};
}

/// Moves `offset` past a value, and returns where that value starts. `inreg`
/// marks a piece of a struct, which keeps to the start of its slot.
uint64_t place(uint64_t &offset, const Shape &shape, MaybeAlign wanted,
               Machine &machine, bool isInreg = false) {
  const Triple &triple = machine.module.getTargetTriple();
  // SPARC packs two pieces of a struct into one slot.
  bool isHalf = isInreg && triple.isSPARC64() && shape.strideBytes == 4;
  Align slot(triple.isNVPTX()                                 ? 1
             : triple.isAMDGPU() || triple.isWasm() || isHalf ? 4
             : triple.isArch64Bit() ? 8
                                    : machine.layout.getPointerSize());
  bool keepsToSlots = triple.getArch() == Triple::x86 || triple.isSystemZ() ||
                      (triple.isOSWindows() && triple.isArch64Bit());
  uint64_t start = alignTo(
      offset,
      keepsToSlots
          ? slot
          : std::max(slot, wanted.value_or(
                               machine.layout.getABITypeAlign(shape.type))));
  offset = alignTo(start + shape.strideBytes, slot);
  return machine.layout.isBigEndian() && shape.isScalar() && !isInreg &&
                 shape.strideBytes < slot.value()
             ? offset - shape.strideBytes
             : start;
}

/// This is the caller's work, so no promise of the call counts.
void copyPassed(Spot to, Cell from, uint64_t size, Machine &machine) {
  machine.requireDefined(from.taint, "the address of a 'byval' argument");
  Object &object = machine.memory.requireBytes(from, size, "the call passes");
  if (object.kind == Object::Missing)
    machine.memory.check(from, size, Align(), Use::Read);
  machine.memory.copy(to, {object, from.bits - object.base}, size);
}

/// Returns a block with the variadic arguments of the call that is running.
Object &layOutArguments(Machine &machine) {
  constexpr Align kAlignment = Align::Constant<64>();
  const Frame &frame = machine.frames.back();
  if (frame.hostResult)
    return machine.memory.allocate(Object::Stack, 0, kAlignment,
                                   machine.place());
  const Frame &caller = machine.frames.end()[-2];
  const Site &site = *caller.step->site;
  const auto &call = *cast<CallBase>(site.instruction);
  auto extra = seq<unsigned>(frame.plan->callee.arg_size(), call.arg_size());
  auto copied = [&](unsigned index) {
    return frame.plan->arguments[index].copied;
  };
  auto shapeOf = [&](unsigned index) -> const Shape & {
    return copied(index) ? *copied(index) : *site.operands[index].shape;
  };
  auto isIndirect = [&](unsigned index) {
    return isPassedByAddress(shapeOf(index), copied(index), machine);
  };

  uint64_t size = 0;
  auto starts = map_to_vector(extra, [&](unsigned index) {
    if (isIndirect(index))
      return place(size, machine.pointerShape(), std::nullopt, machine);
    return place(size, shapeOf(index),
                 copied(index) ? call.getParamAlign(index) : std::nullopt,
                 machine, call.paramHasAttr(index, Attribute::InReg));
  });
  Memory &memory = machine.memory;
  Object &block = memory.allocate(Object::Stack, size, kAlignment, &call);
  for (auto [index, start] : zip(extra, starts)) {
    uint64_t bytes = shapeOf(index).strideBytes;
    Spot spot =
        isIndirect(index)
            ? Spot{memory.allocate(Object::Stack, bytes, kAlignment, &call), 0}
            : Spot{block, start};
    Datum value = site.operands[index].in(caller.slots.get());
    copied(index) ? copyPassed(spot, value.cell(), bytes, machine)
                  : memory.write(spot, value);
    if (Cell address = spot.object.pointer(); isIndirect(index))
      memory.write({block, start}, {&machine.pointerShape(), &address});
  }
  return block;
}

} // namespace

bool isPassedByAddress(const Shape &shape, bool isByval,
                       const Machine &machine) {
  const Triple &triple = machine.module.getTargetTriple();
  if (isByval)
    return triple.isWasm() || (triple.isPPC32() && !triple.isOSAIX());
  if ((triple.isSystemZ() && !triple.isOSzOS()) ||
      (triple.getArch() == Triple::x86_64 && triple.isOSWindows()))
    return shape.kind == Shape::Float && shape.storeBytes > 8;
  return (triple.isRISCV() || triple.isLoongArch()) && shape.isScalar() &&
         shape.storeBytes > 2 * uint64_t{machine.layout.getPointerSize()};
}

void startVariadicList(Cell list, Machine &machine) {
  ListLayout layout = listLayoutOf(machine);
  machine.memory.fill(list, Cell{}, layout.bytes);
  for (auto [offset, bits, spent] : layout.counters)
    machine.memory.storeInteger(offsetBy(list, offset), bits, spent);
  machine.memory.storePointer(offsetBy(list, layout.cursorOffset),
                              layOutArguments(machine).pointer());
}

void copyVariadicList(Cell to, Cell from, Machine &machine) {
  machine.memory.copy(to, from, listLayoutOf(machine).bytes);
}

Cell cursorOfPassedList(Cell passed, Machine &machine) {
  ListLayout layout = listLayoutOf(machine);
  return layout.counters.empty() ? passed
                                 : machine.memory.loadPointer(
                                       offsetBy(passed, layout.cursorOffset));
}

void takeAtCursor(Cell &cursor, Datum result, Machine &machine) {
  bool isIndirect =
      isPassedByAddress(*result.shape, /*isByval=*/false, machine);
  Cell value = cursor;
  value.bits =
      place(cursor.bits, isIndirect ? machine.pointerShape() : *result.shape,
            std::nullopt, machine);
  if (isIndirect)
    value = machine.memory.loadPointer(value);
  machine.memory.load(value, result);
}

void takeVariadicArgument(Cell list, Datum result, Machine &machine) {
  Cell field = offsetBy(list, listLayoutOf(machine).cursorOffset),
       cursor = machine.memory.loadPointer(field);
  takeAtCursor(cursor, result, machine);
  machine.memory.storePointer(field, cursor);
}

} // namespace llvmlsp::run
