#include "Analysis/Slots.h"

#include "llvm/Support/CheckedArithmetic.h"

namespace llvmlsp {

using namespace mlir;

namespace {

bool isCopy(Operation *op) { return isa<LLVM::MemcpyOp, LLVM::MemmoveOp>(op); }

/// Whether nothing is left of a pointer at a place that `writer` covers.
bool replacesPointer(Operation *writer) {
  constexpr int64_t kWidestPointer = 8;
  if (auto store = dyn_cast<LLVM::StoreOp>(writer))
    return !pointerFields(store.getValue().getType()).empty();
  return literalOf(writer->getOperand(2)) >= kWidestPointer;
}

/// An op that reads the place in question or, without an offset, overwrites it.
struct Event {
  Operation *op;
  std::optional<int64_t> offset;
};

/// Visits the reads on the ways from `writer` to the next write.
void forEachReached(Operation *writer, ArrayRef<Event> events,
                    Slots::ReaderCallback visit) {
  llvm::SmallDenseMap<Block *, SmallVector<Event, 2>> byBlock;
  for (Event event : events)
    byBlock[event.op->getBlock()].push_back(event);
  for (auto &[block, inBlock] : byBlock)
    llvm::stable_sort(inBlock, [](Event a, Event b) {
      return a.op == b.op ? a.offset > b.offset : a.op->isBeforeInBlock(b.op);
    });

  SmallVector<Block *> pending;
  auto scan = [&](Block *block, Operation *after) {
    for (Event event : byBlock.lookup(block)) {
      if (after && !after->isBeforeInBlock(event.op))
        continue;
      if (!event.offset)
        return;
      visit(event.op, *event.offset);
    }
    llvm::append_range(pending, block->getSuccessors());
  };
  scan(writer->getBlock(), writer);
  for (llvm::SmallPtrSet<Block *, 16> seen; !pending.empty();)
    if (Block *block = pending.pop_back_val(); seen.insert(block).second)
      scan(block, nullptr);
}

} // namespace

Slots::Address Slots::Address::shifted(std::optional<int64_t> by) const {
  return {slot, offset && by ? llvm::checkedAdd(*offset, *by) : std::nullopt};
}

std::optional<Slots::Address> Slots::addressOf(Value pointer) {
  SmallVector<Operation *, 4> chain;
  Operation *op = pointer.getDefiningOp();
  while (op && (isa<LLVM::GEPOp>(op) || isPointerCast(op)) &&
         chain.size() < kMostOrigins) {
    chain.push_back(op);
    op = op->getOperand(0).getDefiningOp();
  }
  if (!isa_and_present<LLVM::AllocaOp>(op))
    return std::nullopt;
  Address address = {op, 0};
  for (Operation *link : chain)
    if (auto gep = dyn_cast<LLVM::GEPOp>(link))
      address = address.shifted(layout.offsetOf(gep));
  return address;
}

const Slots::Slot &Slots::slotOf(Operation *alloca) {
  std::unique_ptr<Slot> &slot = slots[alloca];
  if (slot)
    return *slot;
  slot = std::make_unique<Slot>();
  SmallVector<std::pair<Value, Address>> pending = {
      {alloca->getResult(0), {alloca, 0}}};
  while (!pending.empty()) {
    auto [pointer, address] = pending.pop_back_val();
    for (OpOperand &use : pointer.getUses()) {
      Operation *op = use.getOwner();
      bool isFirst = use.getOperandNumber() == 0;
      if (auto gep = dyn_cast<LLVM::GEPOp>(op))
        pending.emplace_back(gep, address.shifted(layout.offsetOf(gep)));
      else if (isFirst && isPointerCast(op))
        pending.emplace_back(op->getResult(0), address);
      else if (isa<LLVM::LoadOp>(op) || (isCopy(op) && !isFirst))
        slot->accesses.push_back({Access::Read, op, address.offset});
      else if (isa<LLVM::StoreOp>(op) ? !isFirst
                                      : isCopy(op) || isa<LLVM::MemsetOp>(op))
        slot->accesses.push_back({Access::Write, op, address.offset});
      else if (isa<LLVM::LifetimeStartOp, LLVM::LifetimeEndOp,
                   LLVM::DbgDeclareOp, LLVM::DbgValueOp, LLVM::ICmpOp>(op))
        continue;
      else if (isa<CallOpInterface, LLVM::CallIntrinsicOp, LLVM::InlineAsmOp>(
                   op))
        slot->accesses.push_back({Access::Other, op, std::nullopt});
      else
        slot->isLeaked = true;
    }
  }
  llvm::copy_if(slot->accesses, std::back_inserter(slot->changes),
                [](const Access &each) { return each.kind != Access::Read; });
  return *slot;
}

std::optional<bool> Slots::covers(const Access &access, int64_t offset) {
  if (!access.offset)
    return std::nullopt;
  if (offset <= *access.offset)
    return offset == *access.offset;
  std::optional<int64_t> size;
  if (auto load = dyn_cast<LLVM::LoadOp>(access.op))
    size = layout.sizeOf(load.getType());
  else if (auto store = dyn_cast<LLVM::StoreOp>(access.op))
    size = layout.sizeOf(store.getValue().getType());
  else
    size = literalOf(access.op->getOperand(2));
  std::optional<int64_t> distance = llvm::checkedSub(offset, *access.offset);
  return size && distance ? std::optional(*distance < *size) : std::nullopt;
}

bool Slots::forEachReader(Operation *writer, Address address,
                          ReaderCallback visit) {
  const Slot &slot = slotOf(address.slot);
  if (slot.isLeaked || !address.offset || !budget.spend(slot.accesses.size()))
    return false;

  bool isComplete = true;
  bool isOverwritten = false;
  bool isInOneRegion = true;
  SmallVector<Event> events;
  for (const Access &access : slot.accesses) {
    std::optional<bool> isCovered = covers(access, *address.offset);
    isComplete &=
        isCovered.has_value() && (!*isCovered || access.kind == Access::Read ||
                                  replacesPointer(access.op));
    // Where it cannot be told, a write ends the trail and a read is not on it.
    if (!isCovered.value_or(access.kind != Access::Read))
      continue;
    isInOneRegion &=
        access.op->getParentRegion() == address.slot->getParentRegion();
    if (access.kind == Access::Read) {
      events.push_back({access.op, *address.offset - *access.offset});
    } else if (access.op != writer) {
      events.push_back({access.op, std::nullopt});
      isOverwritten = true;
    }
  }

  if (isOverwritten && !isInOneRegion)
    return false;
  if (isOverwritten)
    forEachReached(writer, events, visit);
  else
    for (Event event : events)
      visit(event.op, *event.offset);
  return isComplete;
}

std::optional<SmallVector<Value>> Slots::valuesAt(Address address) {
  const Slot &slot = slotOf(address.slot);
  if (slot.isLeaked || !address.offset)
    return std::nullopt;
  SmallVector<Value> values;
  for (const Access &access : slot.changes) {
    if (covers(access, *address.offset) == false)
      continue;
    auto store = dyn_cast<LLVM::StoreOp>(access.op);
    if (!store || !access.offset || values.size() == kMostOrigins)
      return std::nullopt;
    values.push_back(store.getValue());
  }
  return values;
}

SmallVector<ValuePart, 2> Slots::sourcesOf(const ValuePart &part) {
  if (ValuePart behind = partBehind(part); behind != part)
    return {behind};
  SmallVector<ValuePart, 2> sources;
  auto load = part.value.getDefiningOp<LLVM::LoadOp>();
  if (!load) {
    for (Value value : incomingValues(part.value))
      sources.push_back({value, part.path});
    return sources;
  }
  std::optional<Address> address =
      load.getVolatile_() ? std::nullopt : addressOf(load.getAddr());
  if (address && !part.path.empty())
    address = address->shifted(layout.offsetOf(load.getType(), part.path));
  if (!address || !address->offset || slotOf(address->slot).isLeaked)
    return {};
  ArrayRef<Access> changes = slotOf(address->slot).changes;
  if (changes.size() > kMostOrigins)
    return {};
  for (const Access &access : changes) {
    if (covers(access, *address->offset) == false)
      continue;
    auto store = dyn_cast<LLVM::StoreOp>(access.op);
    std::optional<FieldPath> path =
        store && access.offset
            ? layout.fieldAt(store.getValue().getType(),
                             *address->offset - *access.offset)
            : std::nullopt;
    if (!path)
      return {};
    sources.push_back({store.getValue(), *path});
  }
  return sources;
}

} // namespace llvmlsp
