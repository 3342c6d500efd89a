#include "Analysis/Footprints.h"

#include "Analysis/MemoryModel.h"

#include "llvm/Support/SaveAndRestore.h"

namespace llvmlsp {

using namespace mlir;
using namespace effect;

bool Footprint::mayHaveLeaked(Operation *op) const {
  if (!leaked)
    return false;
  // Within one op that has regions, a span does not tell the order.
  Operation *outer = home->findAncestorOpInRegion(*op);
  return leaked->mayHold(op) ||
         (outer != op && llvm::any_of(leaks, [&](Operation *leak) {
            return outer->isAncestor(leak);
          }));
}

const Footprint *Footprints::of(const Object &object) {
  if (!object.isLocal())
    return nullptr;
  if (auto entry = known.find(&object); entry != known.end()) {
    circularQuestions += !entry->second;
    return entry->second.get();
  }
  if (model.depth >= kDeepestQuery)
    return nullptr;
  llvm::SaveAndRestore nested(model.depth, model.depth + 16);
  known[&object] = nullptr;
  std::unique_ptr<Footprint> footprint = find(object);
  return (known[&object] = std::move(footprint)).get();
}

void Footprints::add(Footprint &footprint, const Object &object, Operation *op,
                     Value pointer, Effects effects) {
  auto note = [&](const Footprint::Entry &entry, Effects done) {
    if (done & kReads)
      footprint.reads.push_back(entry);
    if (done & kWrites)
      footprint.writes.push_back(entry);
  };
  bool isKnown = false;
  for (const Access &access : model.accessesOf(op)) {
    if (access.pointer() != pointer)
      continue;
    isKnown = true;
    std::optional<Place> place =
        access.isExact ? model.places.accessed(pointer) : std::nullopt;
    std::optional<int64_t> begin =
        place && place->object == &object ? place->offset() : std::nullopt;
    note({op, begin && llvm::isInt<48>(*begin) ? begin : std::nullopt,
          access.touch.size, access.content, access.source},
         access.touch.effects & effects);
  }
  if (!isKnown)
    note({op}, effects);
}

/// Returns what the attributes of a call and its callee allow it to do.
static Effects doubtsAbout(Value pointer, const Call &call) {
  Effects doubts = 0;
  for (auto [index, argument] : llvm::enumerate(call.arguments))
    if (argument.get() == pointer)
      doubts |=
          kUnknown & ~ruledOutBy(argumentAttrs(call.op, index)) &
          ~(call.callee ? ruledOutBy(argumentAttrs(call.callee, index)) : 0);
  return doubts;
}

std::unique_ptr<Footprint> Footprints::find(const Object &object) {
  auto footprint = std::make_unique<Footprint>();
  footprint->home = object.definition->getParentRegion();
  Trace trace = model.tracer.trace(object.pointer, {});
  footprint->leaks = std::move(trace.leaks);
  if (trace.doubts & kMayRead)
    footprint->reads.push_back({object.definition});
  for (const Trace::Use &use : trace.uses) {
    std::optional<Call> call = use.kind == PointerUse::Pass && use.pointer
                                   ? model.callAt(use.op)
                                   : std::nullopt;
    if (use.kind == PointerUse::Read || use.kind == PointerUse::Write)
      add(*footprint, object, use.op, use.pointer, effectsOf({use.kind}));
    else if (call && model.library.isUnderstood(*call))
      add(*footprint, object, use.op, use.pointer, kReads | kWrites);
    else if (Effects doubts = call ? doubtsAbout(use.pointer, *call) : kUnknown;
             doubts & kMayCapture)
      footprint->leaks.push_back(use.op);
    else
      add(*footprint, object, use.op, {},
          doubts & kMayWrite ? kReads | kWrites : kReads);
  }
  // A region of any other op, such as a task, may run at any later time.
  for (const Footprint::Entry &write : footprint->writes)
    for (Operation *op = write.op; op->getParentRegion() != footprint->home;)
      if (op = op->getParentOp(); !isa<RegionBranchOpInterface>(op))
        footprint->leaks.push_back(write.op);
  if (!footprint->leaks.empty())
    footprint->leaked.emplace(*footprint->home, footprint->leaks,
                              object.definition);
  return footprint;
}

bool Footprints::isUnset(const Place &place, std::optional<int64_t> size,
                         Operation *op) {
  const Footprint *footprint =
      place.object->filling == Filling::Unset && !place.isEarlier
          ? of(*place.object)
          : nullptr;
  if (!footprint)
    return false;
  std::optional<int64_t> offset = size ? place.offset() : std::nullopt;
  SmallVector<Operation *> writers;
  // A value's latest use comes first.
  for (const Footprint::Entry &write : llvm::reverse(footprint->writes)) {
    if (offset && !write.mayOverlap(*offset, *size))
      continue;
    // Nearly always, this ends the search at once.
    if (!budget.spend(1) ||
        model.order.dominance.properlyDominates(write.op, op))
      return false;
    writers.push_back(write.op);
  }
  llvm::append_range(writers, footprint->leaks);
  return !model.order.canAnyPrecede(writers, op);
}

bool Footprints::forEachReader(Operation *writer, const Object &object,
                               int64_t offset, ReaderCallback visit) {
  const Footprint *footprint = of(object);
  if (!footprint ||
      !budget.spend(footprint->reads.size() + footprint->writes.size()))
    return false;
  int64_t pointerBytes = model.facts.layout.data.getPointerSize();
  bool isComplete = footprint->leaks.empty();
  SmallVector<Operation *> overwriters;
  for (const Footprint::Entry &write : footprint->writes)
    if (write.op != writer && write.mayOverlap(offset, 1)) {
      overwriters.push_back(write.op);
      isComplete &=
          write.begin && *write.begin + write.size >= offset + pointerBytes;
    }

  auto isNested = [&](Operation *op) {
    return op->getParentRegion() != footprint->home;
  };
  std::optional<Span> held;
  if (!overwriters.empty() &&
      (isNested(writer) || llvm::any_of(overwriters, isNested)))
    return false;
  if (!overwriters.empty())
    held.emplace(*footprint->home, writer, overwriters);
  for (const Footprint::Entry &read : footprint->reads) {
    if (!read.mayOverlap(offset, 1) ||
        (held && read.begin && !held->mayHold(read.op)))
      continue;
    if (read.begin && !footprint->mayHaveLeaked(read.op) &&
        isa<LLVM::LoadOp, LLVM::MemcpyOp, LLVM::MemmoveOp>(read.op))
      visit(read.op, offset - *read.begin);
    else
      isComplete = false;
  }
  return isComplete;
}

} // namespace llvmlsp
