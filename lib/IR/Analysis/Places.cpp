#include "Analysis/Places.h"

#include "Analysis/MemoryModel.h"

#include "mlir/Interfaces/ViewLikeInterface.h"
#include "llvm/Support/SaveAndRestore.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// A pointer with more places than this is an object of its own.
constexpr size_t kMostPlaces = 4;

using Shift = std::optional<Displacement>;

Shift sum(Shift one, const Shift &other) {
  if (!one || !other || llvm::AddOverflow(one->fixed, other->fixed, one->fixed))
    return std::nullopt;
  one->terms.append(other->terms);
  return one;
}

/// Returns the pointer from which one op makes this one, if there is one.
std::optional<ValuePart> baseOf(const ValuePart &pointer) {
  Operation *op = pointer.value.getDefiningOp();
  if (auto gep = dyn_cast_if_present<LLVM::GEPOp>(op))
    return ValuePart{gep.getBase(), isPointer(gep.getBase().getType())
                                        ? FieldPath()
                                        : pointer.path};
  if (!op || !pointer.path.empty() || op->getNumOperands() == 0 ||
      !isPointer(op->getOperand(0).getType()))
    return std::nullopt;
  auto view = dyn_cast<ViewLikeOpInterface>(op);
  return isPointerCast(op) ||
                 (view && view.getViewSource() == op->getOperand(0) &&
                  isMemoryEffectFree(op))
             ? std::optional(ValuePart{op->getOperand(0)})
             : std::nullopt;
}

} // namespace

ByteOffset Place::bytesIn(Evaluator &evaluator) const {
  if (!displacement)
    return ByteOffset::unknown();
  ByteOffset total = {displacement->fixed};
  for (auto [index, scale] : displacement->terms) {
    std::optional<int64_t> number = isPointer(index.getType())
                                        ? evaluator.iterationOf(index)
                                        : evaluator.of(index);
    int64_t bytes = 0;
    total = total + (number && !llvm::MulOverflow(*number, scale, bytes)
                         ? ByteOffset{bytes}
                         : ByteOffset{0, llvm::MinAlign(scale, 0)});
  }
  return total;
}

std::optional<int64_t> Place::offsetIn(Evaluator &evaluator) const {
  return bytesIn(evaluator).exact();
}

Places::List Places::withNull(const ValuePart &pointer) {
  if (!pointer.path.empty())
    return find(pointer);
  if (auto entry = known.find(pointer.value); entry != known.end())
    return entry->second;
  List places = find(pointer);
  return known.try_emplace(pointer.value, std::move(places)).first->second;
}

Places::List Places::of(const ValuePart &pointer) {
  List places = withNull(pointer);
  llvm::erase_if(places, [](const Place &place) {
    return place.object->kind == Object::Null;
  });
  return places;
}

static std::optional<Place> onlyOf(Places::List places) {
  return places.size() == 1 && !places.front().isEarlier
             ? std::optional(std::move(places.front()))
             : std::nullopt;
}

std::optional<Place> Places::exactly(Value pointer) {
  return onlyOf(withNull(pointer));
}

std::optional<Place> Places::accessed(Value pointer) {
  return onlyOf(of(pointer));
}

Place Places::behindSteps(Value pointer) {
  if (std::optional<Place> place = exactly(pointer))
    return *place;
  Shift shift = Displacement();
  ValuePart part = model.contents.originOf({pointer});
  for (unsigned steps = 0; steps < kMostMerges; ++steps) {
    std::optional<ValuePart> base = baseOf(part);
    if (!base)
      break;
    shift = sum(std::move(shift), displacementOf(part.value.getDefiningOp()));
    part = model.contents.originOf(*base);
  }
  return {objectAt(part), std::move(shift)};
}

std::optional<Place> Places::ifAll(const ValuePart &pointer,
                                   function_ref<bool(const Place &)> test) {
  List places = of(pointer);
  return !places.empty() && llvm::all_of(places, test)
             ? std::optional(places.front())
             : std::nullopt;
}

Shift Places::displacementOf(Operation *op) {
  if (auto gep = dyn_cast<LLVM::GEPOp>(op))
    return isPointer(gep.getType())
               ? model.facts.layout.displacementOf(
                     gep,
                     [&](Value index) { return model.constants.of(index); })
               : Shift();
  return isPointerCast(op) && !isa<LLVM::PtrMaskOp>(op) ? Displacement()
                                                        : Shift();
}

Places::List Places::find(const ValuePart &written) {
  if (model.depth >= kDeepestQuery)
    return {{objectAt(written), Displacement()}};
  llvm::SaveAndRestore nested(model.depth, model.depth + 1);
  ValuePart pointer = model.contents.originOf(written);
  if (pointer != written)
    return withNull(pointer);
  std::optional<ValuePart> base = baseOf(pointer);
  if (!base)
    return merge(pointer);
  List places = withNull(*base);
  Shift step = displacementOf(pointer.value.getDefiningOp());
  for (Place &place : places)
    place.displacement = sum(std::move(place.displacement), step);
  return places;
}

/// This is a search and not a recursion, since loops lead back to where it
/// began.
Places::List Places::merge(const ValuePart &pointer) {
  struct Visit {
    ValuePart part;
    Shift shift;
    /// The outermost loop that the search has followed a back edge of.
    Block *cycle;

    bool operator==(const Visit &) const = default;
  };
  SmallVector<Visit, 4> visits = {{pointer, Displacement(), nullptr}};
  auto reach = [&](const ValuePart &part, Shift shift, Block *cycle) {
    Visit visit = {model.contents.originOf(part), std::move(shift), cycle};
    // Reaching the same value repeatedly, each time at another offset, means
    // that the search is in a loop.
    if (std::ranges::count(visits, visit.part, &Visit::part) >= 2)
      visit.shift.reset();
    if (!llvm::is_contained(visits, visit))
      visits.push_back(std::move(visit));
  };
  // A value of another iteration is another value.
  auto isEarlier = [&](Value value, Block *cycle) {
    return cycle && !model.order.dominance.properlyDominates(
                        model.contents.blockOf(value), cycle);
  };

  List places;
  // The list grows during the loop.
  for (size_t next = 0; next < visits.size(); ++next) {
    if (visits.size() > kMostMerges || places.size() > kMostPlaces)
      return {{objectAt(pointer), Displacement()}};
    auto [part, shift, cycle] = visits[next];
    std::optional<ValuePart> base = baseOf(part);
    Shift step;
    if (base) {
      step = displacementOf(part.value.getDefiningOp());
    } else if (std::optional<Induction> walk =
                   part.path.empty() ? model.loops.inductionOf(part.value)
                                     : std::nullopt) {
      base = {walk->start};
      step = {0, {{part.value, walk->step}}};
    }
    if (base) {
      if (step && llvm::any_of(step->terms, [&](Displacement::Term term) {
            return isEarlier(term.index, cycle);
          }))
        step.reset();
      reach(*base, sum(shift, step), cycle);
      continue;
    }

    SmallVector<Incoming, 2> sources = model.contents.incomingOf(part);
    for (const Incoming &source : sources)
      reach(source.part, shift,
            !cycle || (source.cycle && model.order.dominance.properlyDominates(
                                           source.cycle, cycle))
                ? source.cycle
                : cycle);
    if (!sources.empty() || isUndefined(part.value))
      continue;
    const Object *object = objectAt(part);
    bool isRemade = object->isLocal() || object->kind == Object::Other;
    if (Place place = {object, shift, isRemade && isEarlier(part.value, cycle)};
        !llvm::is_contained(places, place))
      places.push_back(std::move(place));
  }
  return places;
}

SmallVector<Operation *> Places::stepsTo(Value pointer, const Object &object) {
  SmallVector<Operation *> steps;
  SmallVector<ValuePart> seen;
  for (ValuePart part = {pointer}; seen.size() < kMostMerges;) {
    seen.push_back(part = model.contents.originOf(part));
    if (std::optional<ValuePart> base = baseOf(part)) {
      if (Operation *op = part.value.getDefiningOp();
          displacementOf(op) != Displacement())
        steps.insert(steps.begin(), op);
      part = *base;
      continue;
    }
    SmallVector<Incoming, 2> sources = model.contents.incomingOf(part);
    // This is the GEP that advances a pointer in its loop.
    for (const Incoming &source : sources)
      if (auto gep = source.cycle ? model.contents.originOf(source.part)
                                        .value.getDefiningOp<LLVM::GEPOp>()
                                  : nullptr;
          gep && !llvm::is_contained(steps, gep.getOperation()))
        steps.insert(steps.begin(), gep);
    const Incoming *way = llvm::find_if(sources, [&](const Incoming &source) {
      return !source.cycle &&
             llvm::is_contained(llvm::map_range(withNull(source.part),
                                                std::mem_fn(&Place::object)),
                                &object);
    });
    if (way == sources.end())
      break;
    part = way->part;
  }
  return steps;
}

const Object *Places::objectAt(const ValuePart &pointer) {
  Operation *op = pointer.value.getDefiningOp(), *symbol = nullptr;
  if (auto address = dyn_cast_if_present<LLVM::AddressOfOp>(op))
    symbol =
        model.symbols.lookupNearestSymbolFrom(op, address.getGlobalNameAttr());
  Object *&entry = objects[{
      symbol ? symbol : pointer.value.getAsOpaquePointer(),
      pointer.path.empty() ? size_t{0}
                           : size_t{llvm::hash_combine_range(pointer.path)}}];
  if (entry)
    return entry;
  // Describing the object may add others to the map.
  Object *object = entry =
      new (storage.Allocate()) Object{Object::Other, pointer.value, symbol};
  if (isa_and_present<LLVM::ZeroOp>(op))
    object->kind = Object::Null;
  else if (pointer.path.empty())
    describeObject(*object, model);
  return object;
}

} // namespace llvmlsp
