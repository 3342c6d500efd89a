#include "Run/Entry/Observer.h"

#include "Translate/ReadyModule.h"

#include "llvm/IR/InstIterator.h"

namespace llvmlsp::run {

using namespace llvm;

constexpr size_t kFirstRounds = 16;
/// A larger value would be copied in each round, and only its start be shown.
constexpr uint64_t kMostWatchedCells = 1024;

/// To evaluate an address would make its global earlier than the program does.
static bool isPlainData(const Constant &constant) {
  return isa<ConstantData>(constant) ||
         (isa<ConstantAggregate>(constant) &&
          all_of(constant.operand_values(), [](const Value *part) {
            return isPlainData(*cast<Constant>(part));
          }));
}

Observer::Observer(const ReadyModule &ready, Machine &machine)
    : ready(ready), machine(machine) {
  for (const Function &function : ready.module)
    for (const Instruction &instruction : instructions(function))
      if (ready.sources.instructions.contains(&instruction))
        points.try_emplace(&pointBefore(instruction));
  for (const Watch &watch : findWatches(ready))
    if (Latest *source = latestOf(*watch.source))
      points[watch.point].rounds.push_back(
          &allRounds.emplace_back(watch.name, source));
}

Observer::Latest *Observer::latestOf(const Value &source) {
  const auto *constant = dyn_cast<Constant>(&source);
  if (!source.getType()->isSized() || source.getType()->isTargetExtTy() ||
      (constant && !isPlainData(*constant)))
    return nullptr;
  const Shape &shape = machine.shapes.of(source.getType());
  if (shape.cells > kMostWatchedCells)
    return nullptr;
  std::unique_ptr<Latest> &latest = points[&source].latest;
  if (latest)
    return latest.get();
  latest = std::make_unique<Latest>(HeldDatum(shape));
  if (constant)
    machine.evaluate(*constant, latest->value.get());
  else
    latest->depth = 0;
  return latest.get();
}

bool Observer::wantsToObserve(const Value &point) const {
  return points.contains(&point);
}

void Observer::observe(const Value &point, Datum value) {
  Point &own = points.find(&point)->second;
  own.wasPassed = true;
  if (own.latest) {
    own.latest->value.get().copyFrom(value);
    own.latest->depth = machine.frames.size();
  }
  for (Rounds *rounds : own.rounds)
    note(*rounds);
}

void Observer::note(Rounds &rounds) const {
  Latest &source = *rounds.source;
  rounds.isLost |= source.depth && source.depth != machine.frames.size();
  if (rounds.count++ <= kFirstRounds)
    rounds.values.push_back(source.value);
  else
    rounds.values.back().get().copyFrom(source.value.get());
}

std::vector<OpValues> Observer::report() const {
  std::vector<OpValues> ops;
  for (const Rounds &rounds : allRounds) {
    if (rounds.count == 0 || rounds.isLost)
      continue;
    OpValues &op = ops.emplace_back(rounds.name, rounds.count);
    for (HeldDatum value : rounds.values)
      op.values.push_back(describe(value.get(), machine.taints));
  }
  for (Range range : findOpsNotRun(ready, [&](const Value &point) {
         // What is not observed may have run.
         auto own = points.find(&point);
         return own == points.end() || own->second.wasPassed;
       }))
    ops.push_back({range});
  std::ranges::sort(ops, {}, [](const OpValues &op) { return op.range.begin; });
  return ops;
}

} // namespace llvmlsp::run
