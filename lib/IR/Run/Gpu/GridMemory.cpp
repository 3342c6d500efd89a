// The memory of a launch: shared variables, atomics, and work in flight.

#include "Run/Gpu/Grid.h"

#include "llvm/Support/SaveAndRestore.h"

namespace llvmlsp::run {

using namespace llvm;

/// Each launch has the same objects, since decoded functions hold their
/// addresses.
void Grid::layOutSharedMemory() {
  Launches &launches = machine.state<Launches>();
  if (!launches.dynamic) {
    SmallVector<const GlobalVariable *> unsized;
    for (const GlobalVariable &variable : machine.module.globals()) {
      if (variable.getAddressSpace() != kSharedSpace)
        continue;
      if (uint64_t size =
              machine.shapes.of(variable.getValueType()).strideBytes)
        launches.variables[&variable] = &machine.memory.allocate(
            Object::BlockVariable, size, Align(), &variable, kSharedSpace);
      else
        unsized.push_back(&variable);
    }
    launches.dynamic = &machine.memory.allocate(
        Object::BlockVariable, kMostSharedBytes, Align(),
        unsized.empty() ? nullptr : unsized.front(), kSharedSpace);
    for (const GlobalVariable *variable : unsized)
      launches.variables[variable] = launches.dynamic;
  }
  launches.dynamic->size = shape.sharedBytes;
  launches.dynamic->pointers.reset();
}

Object *Grid::blockVariable(const GlobalVariable &variable) {
  return machine.state<Launches>().variables.lookup(&variable);
}

Cell Grid::sharedPointer(uint32_t address) const {
  // An address that is out of bounds is blamed on the variable before it.
  const Object *nearest = nullptr;
  for (const Object *object :
       make_second_range(machine.state<Launches>().variables))
    if (!nearest || object->base <= address)
      nearest = object;
  return nearest ? nearest->pointer(address - nearest->base) : Cell{address};
}

bool Grid::isShared(Cell pointer) const {
  const Object *object = machine.memory.objects.of(pointer);
  return object && object->kind == Object::BlockVariable;
}

/// A volatile access is a relaxed one, as it is in PTX.
static AtomicOrdering orderingOf(const Value *place) {
  const auto *access = dyn_cast_or_null<Instruction>(place);
  if (const auto *update = dyn_cast_or_null<AtomicRMWInst>(access))
    return update->getOrdering();
  if (const auto *exchange = dyn_cast_or_null<AtomicCmpXchgInst>(access))
    return exchange->getMergedOrdering();
  if (const auto *load = dyn_cast_or_null<LoadInst>(access);
      load && load->isAtomic())
    return load->getOrdering();
  if (const auto *store = dyn_cast_or_null<StoreInst>(access);
      store && store->isAtomic())
    return store->getOrdering();
  return access && access->isVolatile() ? AtomicOrdering::Monotonic
                                        : AtomicOrdering::NotAtomic;
}

AtomicOrdering Grid::ordering() const {
  return current->ordering.value_or(orderingOf(machine.place()));
}

Spot Grid::willRead(Spot spot, uint64_t size) {
  AtomicOrdering own = ordering();
  bool isAtomic = own != AtomicOrdering::NotAtomic;
  if (auto released = isAtomic ? atomics.find(spot.object.base + spot.offset)
                               : atomics.end();
      released != atomics.end()) {
    if (isAcquireOrStronger(own))
      order.acquire(current->index, released->second);
    else
      order.forward(released->second, current->observed);
  }
  return races.willRead(spot, size, {current->index, current->queue, isAtomic});
}

void Grid::write(Spot spot, uint64_t size, function_ref<void()> write) {
  AtomicOrdering own = ordering();
  bool isAtomic = own != AtomicOrdering::NotAtomic;
  races.write(spot, size, {current->index, current->queue, isAtomic}, write);
  if (!isReleaseOrStronger(own) && !(isAtomic && current->hasFenced))
    return;
  uint64_t address = spot.object.base + spot.offset;
  releasedTo.insert(address);
  if (isReleaseOrStronger(own))
    order.release(current->index, atomics[address]);
  else
    order.forward(current->fenced, atomics[address]);
}

void Grid::fence(AtomicOrdering ordering) {
  if (isAcquireOrStronger(ordering))
    order.acquire(current->index, current->observed);
  if (isReleaseOrStronger(ordering)) {
    order.release(current->index, current->fenced);
    current->hasFenced = true;
  }
}

void Grid::atomically(AtomicOrdering ordering, function_ref<void()> work) {
  SaveAndRestore own(current->ordering, std::optional(ordering));
  work();
}

void Grid::relaxed(const BuiltinCall &call, function_ref<void()> work) {
  atomically(AtomicOrdering::Monotonic, work);
  if (!call.instruction->use_empty())
    yield();
}

void Grid::inBackground(Queue queue, function_ref<void()> work) {
  SaveAndRestore own(current->queue, queue);
  work();
}

void Grid::holdBack(Datum number) {
  if (number.taint())
    return;
  TaintId &taint = heldBack[machine.place()];
  if (!taint)
    taint = machine.taints.add(
        {/*isPoison=*/false,
         Code::DataRace,
         {{machine.place(),
           "the result of this 'wgmma' is used before a wait for its group"}}});
  for (Cell &cell : number.cells())
    cell.taint =
        heldBackFor(taint, order.now(current->index, Queue::Products).tick);
}

void Grid::await(Queue queue, size_t pending) {
  auto [first, end] = order.await(current->index, queue, pending);
  if (queue != Queue::Products || first == end)
    return;
  for (Frame &frame : machine.frames)
    for (Cell &cell :
         MutableArrayRef(frame.slots.get(), frame.plan->routine->fresh.size()))
      if (isHeldBackFor(cell.taint, first, end))
        cell.taint = 0;
}

} // namespace llvmlsp::run
