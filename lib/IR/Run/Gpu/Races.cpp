#include "Run/Gpu/Races.h"

namespace llvmlsp::run {

using namespace llvm;

/// If this many late writes of one pair of ops do no harm, the rest are taken
/// to do none. That keeps the list from growing with the grid.
constexpr uint32_t kMostLateWritesOfPair = 1 << 12,
                   kMostLateWriteBytes = 64 << 20;

static const Value *instructionOf(const Party &party) {
  return std::bit_cast<const Value *>(
      static_cast<uintptr_t>(party.instruction));
}

Races::Races(Machine &machine, const Order &order, uint32_t launch,
             std::function<std::string(Moment)> nameOf)
    : nameOf(std::move(nameOf)), machine(machine), order(order), launch(launch),
      known(machine.state<LateWriteLog>().known) {
  if (known)
    for (const LateWrite &write : known->writes)
      if (write.launch == launch)
        lateWrites.push_back(&write);
  std::ranges::stable_sort(lateWrites, {}, &LateWrite::address);
}

/// A page's granules are split until the access covers whole ones.
template <typename Visit>
void Races::forEachGranule(Spot spot, uint64_t size, Visit visit) {
  Shadow &shadow = shadows[&spot.object];
  if (std::exchange(shadow.objectId, spot.object.id) != spot.object.id)
    shadow.pages.clear();
  unsigned shift = countr_zero(spot.offset | size | 1 << kCoarsestShift);
  for (uint64_t at = spot.offset, end = at + size; at < end;) {
    Page &page = shadow.pages[at >> kPageShift];
    if (page.granules.empty() || shift < page.granuleShift) {
      std::vector<Granule> finer(1 << (kPageShift - shift));
      if (!page.granules.empty())
        for (auto [index, granule] : enumerate(finer))
          granule = page.granules[index >> (page.granuleShift - shift)];
      page = {shift, std::move(finer)};
    }
    uint64_t bytes = uint64_t{1} << page.granuleShift,
             last = std::min(end, alignTo(at + 1, 1 << kPageShift));
    for (; at < last; at += bytes)
      visit(page.granules[at % (1 << kPageShift) >> page.granuleShift],
            at - spot.offset, bytes);
  }
}

Races::Stamp Races::stampOf(Accessor accessor, bool isWrite) {
  ++accesses;
  auto [site, isNew] = sites.try_emplace(machine.place(), instructions.size());
  if (isNew)
    instructions.push_back(machine.place());
  Moment now = order.now(accessor.thread, accessor.queue);
  if (!isUInt<20>(site->second) || !isUInt<30>(now.tick))
    machine.limit("the kernel has too many accesses to be checked for races");
  return {now.block,         now.tick,  isWrite,
          accessor.isAtomic, now.agent, site->second};
}

Party Races::partyOf(const Stamp &stamp) const {
  return {stamp.moment(), std::bit_cast<uintptr_t>(instructions[stamp.site])};
}

bool Races::races(const Stamp &earlier, Accessor accessor) const {
  return earlier.tick && !(earlier.isAtomic && accessor.isAtomic) &&
         !order.isBefore(earlier.moment(), accessor.thread);
}

/// A later write must come after every reader. Of several, two that are far
/// apart are the least likely both to be ordered with it.
void Races::keep(Granule &granule, Stamp stamp, uint32_t thread) const {
  auto &[first, second] = granule.others;
  auto givesWay = [&](const Stamp &kept) {
    if (kept.isWrite && !kept.isAtomic &&
        order.isBefore(kept.moment(), thread)) {
      // A repeated write that is over must not crowd out the reads after it.
      if (granule.repeaters && !stamp.isWrite && kept.agent != stamp.agent)
        return true;
      // The plain write before atomics is kept until another wave follows it.
      if (!granule.repeaters &&
          (!stamp.isAtomic ||
           order.threadOf(kept.moment()) / 64 != thread / 64))
        return true;
    }
    return !kept.tick ||
           (kept.isWrite <= stamp.isWrite && kept.isAtomic >= stamp.isAtomic &&
            ((kept.block == stamp.block && kept.agent == stamp.agent) ||
             order.isBefore(kept.moment(), thread)));
  };
  auto distance = [&](const Stamp &other) {
    return std::tuple(other.isWrite, other.block != first.block,
                      order.threadOf(other.moment()) / 32 !=
                          order.threadOf(first.moment()) / 32);
  };
  if (givesWay(first))
    first = stamp;
  else if (givesWay(second) || distance(stamp) >= distance(second))
    second = stamp;
}

void Races::noteRepeat(Granule &granule, Stamp write) {
  bool fits = write.block == granule.origin.block && write.agent < 32 * 32;
  granule.repeaters |= 1U << write.agent / 32 % 32;
  granule.firstRepeat =
      fits ? std::min<uint32_t>(granule.firstRepeat, write.tick) : 0;
}

bool Races::mayFollowRepeat(const Granule &granule, uint32_t thread) const {
  auto mayBeBefore = [&](uint32_t agent) {
    Moment moment = {granule.origin.block, agent, granule.firstRepeat};
    return granule.repeaters >> agent / 32 & 1 &&
           static_cast<unsigned>(order.queueOf(moment)) < kQueueCount &&
           order.isBefore(moment, thread);
  };
  return granule.repeaters &&
         (!granule.firstRepeat ||
          any_of(seq(32U * bit_width(granule.repeaters)), mayBeBefore));
}

std::optional<Party> Races::writerRacing(const Granule &granule,
                                         Accessor accessor) const {
  // If several threads have written this value, the reader may follow any one.
  if (races(granule.origin, accessor) &&
      !mayFollowRepeat(granule, accessor.thread))
    return partyOf(granule.origin);
  if (granule.repeaters)
    return std::nullopt;
  for (const Stamp &other : granule.others)
    if (other.isWrite && races(other, accessor))
      return partyOf(other);
  return std::nullopt;
}

std::optional<Party> Races::laterWriter(Spot spot, uint64_t size,
                                        const Stamp &read) const {
  uint64_t address = spot.object.base + spot.offset;
  auto key = [](const Party &party) {
    return std::tie(party.moment.block, party.moment.agent, party.moment.tick,
                    party.instruction);
  };
  Party reader = partyOf(read);
  auto racesWith = [&](const LateWrite &write) {
    Moment moment = write.writer.moment;
    if (key(write.reader) == key(reader))
      return true;
    if (read.isAtomic || write.sequence < accesses)
      return false;
    if (moment.block != read.block)
      return spot.object.kind != Object::BlockVariable &&
             read.block >= write.pastBlocks;
    ArrayRef<uint32_t> ticks = known->pasts[write.pastTicks];
    return order.threadOf(moment) != order.threadOf(reader.moment) &&
           (read.agent >= ticks.size() || read.tick > ticks[read.agent]);
  };
  for (auto each = std::ranges::lower_bound(lateWrites, address, {},
                                            &LateWrite::address);
       each != lateWrites.end() && (*each)->address < address + size; ++each)
    if (racesWith(**each))
      return (*each)->writer;
  return std::nullopt;
}

void Races::noteLateWrite(Spot spot, const Stamp &read, const Stamp &write) {
  LateWriteLog &all = machine.state<LateWriteLog>();
  auto &[writes, pasts] = all.found;
  Party reader = partyOf(read), writer = partyOf(write);
  if (known ||
      all.pastBytes + writes.size() * sizeof(LateWrite) > kMostLateWriteBytes ||
      all.counts[{reader.instruction, writer.instruction}]++ >=
          kMostLateWritesOfPair)
    return;
  const Past &past = order.pastOf(order.threadOf(writer.moment));
  if (pasts.empty() || past.ticks != all.lastPast.ticks) {
    pasts.push_back(past.ticks ? *past.ticks : std::vector<uint32_t>());
    all.pastBytes += pasts.back().size() * sizeof(uint32_t);
    all.lastPast = past;
  }
  writes.push_back({launch, spot.object.base + spot.offset, reader, writer,
                    accesses, static_cast<uint32_t>(pasts.size() - 1),
                    past.blocks});
}

Origin Races::describe(Spot spot, const Party &own, StringRef verb,
                       const Party &writer) const {
  auto who = [&](Moment moment) {
    Queue queue = order.queueOf(moment);
    return (queue == Queue::Own        ? ""
            : queue == Queue::Products ? "a 'wgmma' of "
                                       : "a copy of ") +
           nameOf(moment);
  };
  bool isInBackground = order.queueOf(own.moment) != Queue::Own ||
                        order.queueOf(writer.moment) != Queue::Own;
  StringRef remedy =
      own.moment.block != writer.moment.block ? "nothing orders their blocks"
      : !isInBackground ? "no barrier lies between the two"
      : order.threadOf(own.moment) == order.threadOf(writer.moment)
          ? "no wait lies between the two"
          : "no wait with a barrier after it lies between the two";
  Origin origin = {/*isPoison=*/false, Code::DataRace};
  origin.clues = {
      {instructionOf(own),
       formatv("{0} {1} offset {2} of {3}, which {4} writes{5}, and {6}",
               who(own.moment), verb, spot.offset,
               Memory::describe(spot.object), who(writer.moment),
               verb == "reads" ? "" : " with another value", remedy)},
      {instructionOf(writer), who(writer.moment) + " writes it here"}};
  return origin;
}

TaintId Races::taintOf(Spot spot, const Party &own, StringRef verb,
                       const Party &writer) {
  TaintId &taint = taints[{own.instruction, writer.instruction}];
  return taint ? taint
               : taint = machine.taints.add(describe(spot, own, verb, writer));
}

Spot Races::willRead(Spot spot, uint64_t size, Accessor accessor) {
  Memory &memory = machine.memory;
  Stamp stamp = stampOf(accessor, /*isWrite=*/false);
  Object *copy = nullptr;
  forEachGranule(
      spot, size, [&](Granule &granule, uint64_t at, uint64_t bytes) {
        std::optional<Party> writer = writerRacing(granule, accessor);
        if (!writer && !lateWrites.empty())
          writer = laterWriter(spot.after(at), bytes, stamp);
        keep(granule, stamp, accessor.thread);
        if (!writer)
          return;
        if (!copy) {
          copy = &memory.allocate(Object::Internal, size, Align(),
                                  spot.object.birth);
          memory.copy({*copy, 0}, spot, size);
        }
        memory.fill(
            {*copy, at},
            {0, 0, taintOf(spot.after(at), partyOf(stamp), "reads", *writer)},
            bytes);
      });
  if (!copy)
    return spot;
  if (Object *oldest = std::exchange(copies[0], std::exchange(copies[1], copy)))
    memory.objects.release(*oldest, nullptr);
  return {*copy, 0};
}

void Races::write(Spot spot, uint64_t size, Accessor accessor,
                  function_ref<void()> write) {
  const uint8_t *bytes = spot.object.bytes + spot.offset,
                *setBits = spot.object.setBits() + spot.offset;
  SmallVector<uint8_t> oldBytes(bytes, bytes + size),
      oldSetBits(setBits, setBits + size);
  write();
  Stamp stamp = stampOf(accessor, /*isWrite=*/true);
  forEachGranule(
      spot, size, [&](Granule &granule, uint64_t at, uint64_t count) {
        // Two values that are wholly unset may differ.
        bool isSame = any_of(ArrayRef(setBits + at, count), std::identity()),
             isSet = true;
        for (uint64_t byte : seq(at, at + count)) {
          isSame &= setBits[byte] == oldSetBits[byte] &&
                    !((bytes[byte] ^ oldBytes[byte]) & setBits[byte]);
          isSet &= (setBits[byte] & oldSetBits[byte]) == 0xFF;
        }
        // A write of what is there already changes nothing for anyone.
        if (isSame && !accessor.isAtomic) {
          noteRepeat(granule, stamp);
          return keep(granule, stamp, accessor.thread);
        }
        for (const Stamp &earlier :
             {granule.origin, granule.others[0], granule.others[1]}) {
          if (isSame || !races(earlier, accessor))
            continue;
          if (!earlier.isWrite)
            noteLateWrite(spot.after(at), earlier, stamp);
          else if (isSet)
            machine.end(Ending::of(describe(spot.after(at), partyOf(stamp),
                                            "writes", partyOf(earlier)),
                                   {}));
          else if (!machine.memory.taintAt(spot.after(at), count))
            machine.memory.fill(spot.after(at),
                                {0, 0,
                                 taintOf(spot.after(at), partyOf(stamp),
                                         "writes", partyOf(earlier))},
                                count);
        }
        if (isSame)
          return;
        Stamp old = std::exchange(granule.origin, stamp);
        if (!accessor.isAtomic || (!old.isAtomic && granule.repeaters))
          granule = {stamp};
        // Later atomics must come after the plain write too.
        else if (!old.isAtomic)
          granule = {stamp, {old}};
        else if (!order.isBefore(old.moment(), accessor.thread))
          keep(granule, old, accessor.thread);
      });
}

} // namespace llvmlsp::run
