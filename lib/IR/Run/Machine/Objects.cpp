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
/// Stack slots up to this size take turns with their buffers.
constexpr uint64_t kSmallSlotBytes = 256;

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

/// Returns how many of its bytes need no full check on its own account.
uint64_t plainBytes(const Object &object) {
  return object.state == Object::Alive && !object.watchers &&
                 (!object.isShared || object.isConstant) && !object.tailCall &&
                 object.kind < Object::Instructions
             ? object.size
             : 0;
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

  // The addresses of shared variables are small and well aligned, as a GPU's
  // are, since a descriptor has few bits for one and a swizzle depends on them.
  if (constexpr Align kSwizzle = Align::Constant<1024>();
      kind == Object::BlockVariable) {
    uint64_t address = alignTo(blockVariablesEnd + 1, kSwizzle);
    blockVariablesEnd = address + size;
    return blockVariablesEnd < space.bottom() ? std::optional(address)
                                              : std::nullopt;
  }

  // An address is used again only when all have been used.
  uint64_t &cursor =
      cursors.try_emplace(space.bits, space.bottom()).first->second;
  for (bool hasWrapped = false;;) {
    uint64_t address = alignExactly(cursor, alignment),
             end = address + size + space.gap();
    auto above = byAddress.empty() || byAddress.rbegin()->first < end
                     ? byAddress.end()
                     : byAddress.lower_bound(end);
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
  if (object.bytes && size <= object.spareBytes) {
    std::memset(object.bytes, 0, size * 2);
  } else {
    std::free(object.bytes);
    object.bytes = static_cast<uint8_t *>(safe_calloc(size, 2));
    object.spareBytes = isOnStack && size <= kSmallSlotBytes ? size : 0;
  }
  object.serial = kind == Object::Internal ? ~uint64_t{0} : nextSerial();
  object.object = &object;
  object.kind = kind;
  object.state = Object::Alive;
  object.isConstant = false;
  object.isShared = areShared && !isOnStack && kind != Object::Internal;
  object.deallocator = nullptr;
  object.birth = birth;
  object.death = object.tailCall = nullptr;
  object.watchers = watchedAddress && object.holds(*watchedAddress);
  object.trusted = 0;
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
  if (!object.spareBytes)
    std::free(std::exchange(object.bytes, nullptr));
  object.pointers.reset();
  object.taints.reset();
  object.borrows.clear();
  (object.kind == Object::Stack ? deadOnStack : deadElsewhere)
      .push_back(&object);
}

void Objects::setShared(bool isShared) {
  areShared = isShared;
  auto mark = [&](Object *object) {
    object->isShared = isShared && object->kind != Object::Internal;
    refresh(*object);
  };
  for_each(stack, mark);
  for_each(lasting(), mark);
}

void Objects::release(Object &object, const Value *death) {
  byAddress.erase(object.base);
  kill(object, death);
}

void Objects::refresh(Object &object) {
  object.readable = object.trusted ? 0 : plainBytes(object);
  object.writable = object.isConstant ? 0 : object.readable;
  for (Borrow *borrow : object.borrows)
    refresh(*borrow);
}

void Objects::refresh(Borrow &borrow) {
  const Object &object = *borrow.object;
  uint64_t plain = borrow.trusted == object.trusted ? plainBytes(object) : 0;
  borrow.readable = isRefSet(borrow.quick) ? plain : 0;
  borrow.writable = isModSet(borrow.quick) && !object.isConstant ? plain : 0;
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
  borrow->lender = from.id;
  borrow->parent = from.id & kIsBorrow ? static_cast<Borrow *>(&from) : nullptr;
  borrow->trusted = borrow->parent ? borrow->parent->trusted : 0;
  borrow->hasEnded = borrow->isReturned = borrow->isTrusted = false;
  borrow->escape = nullptr;
  from.object->borrows.push_back(borrow);
  return *borrow;
}

Cell Objects::unborrowed(Cell pointer) const {
  while (pointer.provenance & kIsBorrow && find(pointer.provenance))
    pointer.provenance = static_cast<Borrow &>(at(pointer.provenance)).lender;
  return pointer;
}

void Objects::dropStaleHolders(Borrow &borrow) const {
  std::vector<Borrow::Holder> &holders = borrow.holders;
  llvm::erase_if(holders, [&](const Borrow::Holder &holder) {
    const Object &object = *holder.object;
    return !object.pointers || holder.word > object.size >> wordShift ||
           object.pointers[holder.word] != borrow.id;
  });
  llvm::sort(holders);
  holders.erase(llvm::unique(holders), holders.end());
}

void Objects::hold(Object &object, uint64_t word, ProvenanceId provenance,
                   const Value *writer) {
  if (!object.pointers)
    object.pointers =
        std::make_unique<ProvenanceId[]>((object.size >> wordShift) + 1);
  object.pointers[word] = provenance;
  auto *borrow = provenance & kIsBorrow
                     ? static_cast<Borrow *>(find(provenance))
                     : nullptr;
  // A call's own stack goes when it returns.
  if (!borrow || borrow->hasEnded ||
      (object.kind == Object::Stack && object.serial > borrow->start))
    return;
  borrow->escape = writer;
  if (auto &holders = borrow->holders; holders.size() == holders.capacity()) {
    dropStaleHolders(*borrow);
    holders.reserve(holders.size() * 2 + 8);
  }
  borrow->holders.push_back({&object, word});
}

void Objects::endBorrow(Borrow &borrow) {
  Object &object = *borrow.object;
  borrow.hasEnded = true;
  borrow.quick = ModRefInfo::NoModRef;
  borrow.readable = borrow.writable = 0;
  // This borrow is the last, unless other threads have borrowed the object
  // since.
  if (auto own = llvm::find(reverse(object.borrows), &borrow);
      own != object.borrows.rend()) {
    object.borrows.erase(std::prev(own.base()));
    if (borrow.isTrusted)
      --object.trusted;
    if (borrow.isTrusted || (borrow.isNoalias && --object.watchers == 0))
      refresh(object);
  }
  if (borrow.isNoalias)
    borrow.touched.clear();

  if (borrow.escape)
    dropStaleHolders(borrow);
  if (borrow.isNocapture && (borrow.isReturned || !borrow.holders.empty())) {
    // The borrow stays where it is, so that its next use is a fault.
    borrow.parent = nullptr;
    deadBorrows.push_back(&borrow);
  } else {
    for (auto [holder, word] : borrow.holders)
      hold(*holder, word, borrow.lender, borrow.escape);
    spareBorrows.push_back(&borrow);
  }
  borrow.holders.clear();
}

} // namespace llvmlsp::run
