#include "Run/Entry/Views.h"

#include "Base/Limits.h"

namespace llvmlsp::run {

using namespace llvm;

void View::completeStrides() {
  size_t given = strides.size();
  strides.resize(shape.size());
  int64_t block = 1;
  for (size_t dimension : reverse(seq(shape.size())))
    if (dimension < given)
      strides[dimension] *= block;
    else
      strides[dimension] = std::exchange(block, block * shape[dimension]);
}

uint64_t View::size() const {
  uint64_t count = 1;
  for (uint64_t length : shape)
    count = SaturatingMultiply(count, length);
  return count;
}

Cell View::addressOf(uint64_t element) const {
  Cell address = pointer;
  for (auto [length, stride] : zip(reverse(shape), reverse(strides))) {
    address.bits += element % length * stride * type.bytes();
    element /= length;
  }
  return address;
}

/// Returns the bytes of an element that a store writes.
static uint64_t storeBytes(const View &view) {
  return divideCeil(view.type.bits, 8);
}

static Spot spotOf(const View &view, uint64_t element, Machine &machine) {
  Cell address = view.addressOf(element);
  Object &object = machine.memory.requireBytes(address, storeBytes(view),
                                               "the result has an element of");
  return {object, address.bits - object.base};
}

void View::write(const Array &contents, Machine &machine) const {
  for (uint64_t element : seq(contents.size())) {
    Spot spot = spotOf(*this, element, machine);
    machine.memory.write(
        spot, StringRef(contents.bytes)
                  .substr(element * type.bytes(), storeBytes(*this)));
    if (uint8_t *bytes = spot.object.bytes + spot.offset;
        machine.layout.isBigEndian())
      std::reverse(bytes, bytes + storeBytes(*this));
  }
}

Array View::read(Machine &machine) const {
  if (SaturatingMultiply<uint64_t>(size(), type.bytes()) >
      limits::kRunMemoryBytes)
    machine.limit("the result is larger than a run's memory");
  Array array = {type, shape, std::string(size() * type.bytes(), '\0')};
  for (uint64_t element : seq(size())) {
    Spot spot = spotOf(*this, element, machine);
    const Object &object = spot.object;
    char *bytes = &array.bytes[element * type.bytes()];
    std::copy_n(object.bytes + spot.offset, storeBytes(*this), bytes);
    if (machine.layout.isBigEndian())
      std::reverse(bytes, bytes + storeBytes(*this));
    if (TaintId taint = machine.memory.taintAt(spot, storeBytes(*this)))
      array.setState(element, machine.taints.isPoison(taint) ? Array::Poison
                                                             : Array::Unset);
    else if (object.pointers &&
             object.pointers[spot.offset >> machine.memory.objects.wordShift])
      array.setState(element, Array::Address);
  }
  return array;
}

TaintId View::storedTaintOf(uint64_t element, Machine &machine) const {
  Spot spot = spotOf(*this, element, machine);
  if (!spot.object.taints || !spot.object.taints[spot.offset])
    return 0;
  return machine.memory.taintAt(spot, storeBytes(*this));
}

} // namespace llvmlsp::run
