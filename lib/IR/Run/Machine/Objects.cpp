#include "Run/Machine/Objects.h"

#include "Base/Limits.h"

#include "llvm/Support/MemAlloc.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

/// How many dead records of each kind are kept.
constexpr size_t kKeptOfStack = 1 << 9, kKeptOfOthers = 1 << 14;
/// What an object costs beside its bytes.
constexpr uint64_t kRecordBytes = 128;

/// The stack has the upper half of the addresses, and all else the lower.
struct AddressSpace {
  explicit AddressSpace(unsigned addressBits)
      : bits(std::min(addressBits, 47U)) {}

  uint64_t bottom() const { return uint64_t{1} << (bits - 8); }
  uint64_t middle() const { return uint64_t{1} << (bits - 1); }
  uint64_t top() const { return (uint64_t{1} << bits) - bottom(); }
  /// The room between two objects, where a stray address finds nothing.
  uint64_t gap() const { return bits > 32 ? 4096 : bits > 16 ? 64 : 1; }

  unsigned bits;
};

uint64_t alignExactly(uint64_t address, Align alignment) {
  return alignTo(address, alignment) | alignment.value();
}

} // namespace

Objects::Objects(const DataLayout &layout)
    : wordShift(Log2_32(std::min(layout.getPointerSize(), 8U))),
      layout(layout) {
  Object &nothing = objects.emplace_back();
  nothing.object = &nothing;
  table.push_back(&nothing);
}

Object *Objects::containing(uint64_t address) const {
  Object *below = nullptr;
  if (auto above = byAddress.upper_bound(address); above != byAddress.begin())
    below = std::prev(above)->second;
  if (below && address - below->base < below->size)
    return below;
  auto above = partition_point(
      stack, [&](const Object *object) { return object->base <= address; });
  below = above == stack.begin() ? nullptr : *std::prev(above);
  return below && address - below->base < below->size ? below : nullptr;
}

Object *Objects::of(Cell pointer) const {
  if (!pointer.provenance)
    return containing(pointer.bits);
  Provenance *provenance = find(pointer.provenance);
  // A borrow can outlast the record of its object.
  return provenance && provenance->base == provenance->object->base
             ? provenance->object
             : nullptr;
}

std::optional<uint64_t> Objects::place(Object::Kind kind, uint64_t size,
                                       Align alignment, unsigned addressBits) {
  AddressSpace space(addressBits);
  auto after = [&](const Object &object) {
    return object.base + object.size + space.gap();
  };
  if (kind == Object::Stack) {
    uint64_t address = alignExactly(
        stack.empty() ? space.middle() : after(*stack.back()), alignment);
    return address + size <= space.top() ? std::optional(address)
                                         : std::nullopt;
  }

  // An address is used again only when all have been used.
  uint64_t &cursor =
      cursors.try_emplace(space.bits, space.bottom()).first->second;
  for (bool hasWrapped = false;;) {
    uint64_t address = alignExactly(cursor, alignment),
             end = address + size + space.gap();
    auto above = byAddress.lower_bound(end);
    if (end > space.middle()) {
      if (std::exchange(hasWrapped, true))
        return std::nullopt;
      cursor = space.bottom();
    } else if (above != byAddress.begin() &&
               after(*std::prev(above)->second) > address) {
      cursor = after(*std::prev(above)->second);
    } else {
      cursor = end;
      return address;
    }
  }
}

template <typename Record>
Record *Objects::reuse(std::deque<Record> &all, std::deque<Record *> &retired,
                       size_t kept) {
  if (retired.size() > kept) {
    Record *record = retired.front();
    retired.pop_front();
    record->id = static_cast<ProvenanceId>(record->id + kNextUse);
    return record;
  }
  if (table.size() > kIndexMask)
    report_bad_alloc_error("too many objects");
  Record *record = &all.emplace_back();
  record->id = table.size() | (std::is_same_v<Record, Borrow> ? kIsBorrow : 0);
  table.push_back(record);
  return record;
}

Object *Objects::allocate(Object::Kind kind, uint64_t size, Align alignment,
                          const Value *birth, unsigned addressSpace) {
  if (SaturatingAdd(size, liveBytes, kRecordBytes) > limits::kRunMemoryBytes)
    return nullptr;
  std::optional<uint64_t> address =
      place(kind, size, alignment, layout.getPointerSizeInBits(addressSpace));
  if (!address)
    return nullptr;
  liveBytes += size + kRecordBytes;

  bool isOnStack = kind == Object::Stack;
  Object &object = isOnStack ? *reuse(objects, deadOnStack, kKeptOfStack)
                             : *reuse(objects, deadElsewhere, kKeptOfOthers);
  object.base = *address;
  object.size = size;
  object.bytes = static_cast<uint8_t *>(safe_calloc(size, 2));
  object.serial = kind == Object::Internal ? ~uint64_t{0} : nextSerial();
  object.object = &object;
  object.kind = kind;
  object.state = Object::Alive;
  object.isConstant = false;
  object.deallocator = nullptr;
  object.birth = birth;
  object.death = object.tailCall = nullptr;
  object.watchers = watchedAddress && object.holds(*watchedAddress);
  refresh(object);
  if (isOnStack)
    stack.push_back(&object);
  else
    byAddress.emplace_hint(byAddress.end(), object.base, &object);
  return &object;
}

void Objects::kill(Object &object, const Value *death) {
  liveBytes -= object.size + kRecordBytes;
  object.state = Object::Dead;
  object.death = death;
  refresh(object);
  std::free(std::exchange(object.bytes, nullptr));
  object.pointers.reset();
  object.taints.reset();
  for (Borrow *borrow : object.endedBorrows)
    deadBorrows.push_back(borrow);
  object.endedBorrows.clear();
  object.borrows.clear();
  (object.kind == Object::Stack ? deadOnStack : deadElsewhere)
      .push_back(&object);
}

void Objects::release(Object &object, const Value *death) {
  byAddress.erase(object.base);
  kill(object, death);
}

void Objects::refresh(Object &object) {
  bool isPlain = object.state == Object::Alive && !object.watchers &&
                 !object.tailCall && object.kind < Object::Instructions;
  object.readable = isPlain ? object.size : 0;
  object.writable = object.isConstant ? 0 : object.readable;
  for (Borrow *borrow : object.borrows)
    refresh(*borrow);
}

void Objects::refresh(Borrow &borrow) {
  borrow.readable = isRefSet(borrow.quick) ? borrow.object->readable : 0;
  borrow.writable = isModSet(borrow.quick) ? borrow.object->writable : 0;
}

Borrow &Objects::borrow(Provenance &from) {
  Borrow *borrow = nullptr;
  if (spareBorrows.empty()) {
    borrow = reuse(borrows, deadBorrows, kKeptOfOthers);
  } else {
    borrow = spareBorrows.back();
    spareBorrows.pop_back();
  }
  uint64_t id = borrow->id;
  static_cast<Provenance &>(*borrow) = from;
  borrow->id = id;
  borrow->parent = from.id & kIsBorrow ? static_cast<Borrow *>(&from) : nullptr;
  while (borrow->parent && borrow->parent->hasEnded &&
         !borrow->parent->isNocapture)
    borrow->parent = borrow->parent->parent;
  borrow->hasEnded = false;
  borrow->escape = nullptr;
  from.object->borrows.push_back(borrow);
  return *borrow;
}

void Objects::endBorrow(Borrow &borrow) {
  Object &object = *borrow.object;
  bool isObjectAlive =
      !object.borrows.empty() && object.borrows.back() == &borrow;
  borrow.hasEnded = true;
  borrow.quick = ModRefInfo::NoModRef;
  refresh(borrow);
  if (isObjectAlive)
    object.borrows.pop_back();
  if (borrow.isNoalias) {
    borrow.touched.shrink_and_clear();
    if (isObjectAlive && --object.watchers == 0)
      refresh(object);
  }
  if (!borrow.escape)
    spareBorrows.push_back(&borrow);
  else if (isObjectAlive)
    object.endedBorrows.push_back(&borrow);
  else
    deadBorrows.push_back(&borrow);
}

} // namespace llvmlsp::run
