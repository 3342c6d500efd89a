#include "Reduce/Reducer.h"

#include "llvm/Support/xxhash.h"

#include <numeric>

namespace llvmlsp {

namespace {

struct Way {
  Cuts (*plan)(const Original &);
  bool needsTypes = false;
};

/// Those that take away most, for the least judging, come first.
constexpr Way kWays[] = {
    {cutPasses},         {cutChunks},        {cutComments},
    {cutLocations},      {cutAliases},       {cutItems},
    {cutBodies},         {cutOps, true},     {cutLabels, true},
    {cutBlocks, true},   {cutRegions, true}, {cutBlockArguments, true},
    {cutParameters},     {cutAttributes},    {cutPassOptions},
    {cutNestedPipelines}};

} // namespace

bool Reducer::isFinished() const { return fruitless >= std::size(kWays); }

bool Reducer::needsTypes() const { return kWays[next].needsTypes; }

void Reducer::startNext(const ValueTypes &types) {
  cuts = kWays[next].plan(original.emplace(smallest, types));
  next = (next + 1) % std::size(kWays);
  ++fruitless;
  isCut = llvm::BitVector(cuts.count);
  kept.resize(cuts.count);
  std::iota(kept.begin(), kept.end(), 0);
  width = begin = cuts.count;
}

std::optional<std::string> Reducer::propose() {
  while (!kept.empty() && (begin > 0 || width > 1)) {
    if (begin == 0) {
      begin = kept.size();
      width = (std::min(width, kept.size()) + 1) / 2;
    }
    // From the end, since uses come after their definitions.
    end = begin;
    begin -= std::min(begin, width);
    llvm::BitVector trial = isCut;
    for (size_t index = begin; index < end; ++index)
      trial.set(kept[index]);
    std::optional<std::string> text = cuts.apply(trial);
    if (text == smallest)
      commit();
    else if (text && text->size() < smallest.size() &&
             tried.insert(llvm::xxh3_64bits(*text)).second)
      return text;
  }
  return std::nullopt;
}

void Reducer::commit() {
  for (size_t index = begin; index < end; ++index)
    isCut.set(kept[index]);
  kept.erase(kept.begin() + begin, kept.begin() + end);
}

void Reducer::accept(std::string text) {
  smallest = std::move(text);
  fruitless = 0;
  commit();
}

void Reducer::restart(std::string text) {
  smallest = std::move(text);
  next = fruitless = 0;
  kept.clear();
}

} // namespace llvmlsp
