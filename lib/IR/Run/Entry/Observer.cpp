#include "Run/Entry/Observer.h"

#include "Behaviour/LaunchText.h"
#include "Run/Gpu/Grid.h"
#include "Run/Values/ValuePrinter.h"

namespace llvmlsp::run {

using namespace llvm;

constexpr size_t kFirstRounds = 16;
/// A larger value would be copied in each iteration, and only its start be
/// shown.
constexpr uint64_t kMostWatchedCells = 1024;
/// A larger value could not be read side by side with those of a whole warp.
constexpr uint64_t kMostCellsInLane = 8;

/// Evaluating an address would create its global earlier than the program does.
static bool isPlainData(const Constant &constant) {
  return isa<ConstantData>(constant) ||
         (isa<ConstantAggregate>(constant) &&
          all_of(constant.operand_values(), [](const Value *part) {
            return isPlainData(*cast<Constant>(part));
          }));
}

Observer::Observer(const Watches &watches, const LaunchOptions &options,
                   Machine &machine)
    : watches(watches), options(options), machine(machine) {
  for (const Watches::Start &start : watches.starts)
    if (start.point)
      points.try_emplace(start.point);
  for (const Watch &watch : watches.values)
    if (watch.source && watch.point)
      add(watch);
}

void Observer::add(const Watch &watch) {
  const Value *value = watch.source, *point = watch.point;
  const auto *constant = dyn_cast<Constant>(value);
  if (!value->getType()->isSized() || value->getType()->isTargetExtTy() ||
      (constant && !isPlainData(*constant)))
    return;
  const Shape &shape = machine.shapes.of(value->getType());
  if (shape.cells > kMostWatchedCells)
    return;
  std::unique_ptr<Source> &source = points[value].source;
  if (value != point && !source) {
    source = std::make_unique<Source>(shape);
    if (constant) {
      source->constant = Latest{HeldDatum(shape)};
      machine.evaluate(*constant, source->constant->value.get());
    }
  }
  Rounds &rounds = allRounds.emplace_back(
      watch.name, shape, value == point ? nullptr : source.get());
  points[point].rounds.push_back(&rounds);
}

bool Observer::wantsToObserve(const Value &point) const {
  return points.contains(&point);
}

std::optional<Observer::Lane> Observer::runningLane() const {
  Grid *grid = Grid::running(machine);
  if (!grid)
    return Lane{};
  Coordinates size = grid->shape.block, place = options.watchedThread;
  uint32_t own = grid->thread().index,
           watched = place.x + size.x * (place.y + size.y * place.z);
  // A warp's size is a power of two.
  if ((own ^ watched) >= grid->device.warpSize ||
      grid->blockPlace() != options.watchedBlock ||
      !hasWatchedThread(grid->shape, options))
    return std::nullopt;
  return Lane{grid->lane(), static_cast<uint32_t>(grid->warp().size()),
              own == watched};
}

void Observer::observe(const Value &point, Datum value) {
  std::optional<Lane> lane = runningLane();
  if (!lane)
    return;
  Point &own = points.find(&point)->second;
  own.wasPassed |= lane->isWatched;
  if (own.source &&
      (lane->isWatched || own.source->shape.cells <= kMostCellsInLane))
    keep(*own.source, *lane, value);
  for (Rounds *rounds : own.rounds)
    if (lane->isWatched || rounds->shape.cells <= kMostCellsInLane)
      note(*rounds, *lane, value);
}

void Observer::keep(Source &source, Lane lane, Datum value) const {
  if (lane.index >= source.lanes.size())
    source.lanes.resize(lane.index + 1);
  std::optional<Latest> &latest = source.lanes[lane.index];
  if (latest)
    latest->value.get().copyFrom(value);
  else
    latest = Latest{HeldDatum(value)};
  latest->depth = machine.frames.size();
}

void Observer::note(Rounds &rounds, Lane lane, Datum value) const {
  if (Source *source = rounds.source) {
    std::optional<Latest> &latest = lane.index < source->lanes.size()
                                        ? source->lanes[lane.index]
                                        : source->constant;
    rounds.isLost |=
        !latest || (latest->depth && latest->depth != machine.frames.size());
    if (!latest)
      return;
    value = latest->value.get();
  }
  if (uint64_t cells = rounds.shape.cells;
      lane.warpLength > 1 && cells > 0 && cells <= kMostCellsInLane) {
    if (rounds.laneCells.size() < lane.warpLength * cells)
      rounds.laneCells.resize(lane.warpLength * cells);
    copy(value.cells(), &rounds.laneCells[lane.index * cells]);
    rounds.seenLanes |= uint64_t{1} << lane.index;
  }
  if (!lane.isWatched)
    return;
  if (rounds.count++ <= kFirstRounds)
    rounds.values.emplace_back(value);
  else
    rounds.values.back().get().copyFrom(value);
}

std::vector<OpValues> Observer::report() const {
  ValuePrinter printer(machine.taints);
  auto textOf = [&](HeldDatum value) {
    // A number that only has to be waited for is right already.
    for (Cell &cell : value.get().cells())
      if (cell.taint != settled(cell.taint))
        cell.taint = 0;
    return printer.print(value.get());
  };
  std::vector<OpValues> ops;
  for (const Rounds &rounds : allRounds) {
    if (rounds.count == 0 || rounds.isLost)
      continue;
    OpValues &op = ops.emplace_back(rounds.name, rounds.count);
    for (const HeldDatum &value : rounds.values)
      op.values.push_back(textOf(value));
    for (ArrayRef<Cell> rest = rounds.laneCells; !rest.empty();
         rest = rest.drop_front(rounds.shape.cells)) {
      HeldDatum value(rounds.shape);
      copy(rest.take_front(rounds.shape.cells), value.get().first);
      bool isSeen = rounds.seenLanes >> op.lanes.size() & 1;
      op.lanes.push_back(isSeen ? textOf(std::move(value)) : "");
    }
  }
  for (Range range : watches.findOpsNotRun([&](const Value &point) {
         return points.find(&point)->second.wasPassed;
       }))
    ops.push_back({range});
  std::ranges::sort(ops, {}, [](const OpValues &op) { return op.range.begin; });
  return ops;
}

} // namespace llvmlsp::run
