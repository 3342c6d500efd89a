#include "Codegen/RemedySearch.h"

#include "llvm/ADT/StringExtras.h"

#include <ranges>

namespace llvmlsp {

using Feature = Subtarget::Feature;

/// These would make it another kind of code, or turn the assembler's checks
/// off.
static bool isMode(StringRef feature) {
  return feature.ends_with("-mode") || feature == "32bit" ||
         feature == "64bit" || feature == "all";
}

/// The least count up to `most`, which is known to suffice, that `suffices`.
static size_t leastSufficient(size_t most,
                              function_ref<bool(size_t)> suffices) {
  auto counts = std::views::iota(size_t{1}, most);
  return 1 + (std::ranges::partition_point(counts, std::not_fn(suffices)) -
              counts.begin());
}

Remedy remedyFor(ArrayRef<const Feature *> features, const Target &target,
                 const Subtarget &subtarget) {
  Remedy remedy;
  FeatureSet implied;
  for (const Feature *feature : features) {
    remedy.flags.push_back(("+" + feature->name).str());
    implied |= feature->closure;
  }
  llvm::sort(remedy.flags);
  for (StringRef flag : llvm::split(target.features, ','))
    if (const Feature *off = subtarget.feature(featureNameOf(flag));
        off && flag.starts_with("-") && implied[off->bit])
      remedy.undone.push_back(flag.str());
  return remedy;
}

RemedySearch::RemedySearch(const ProbeQuery &query, const Subtarget &subtarget,
                           const CompileResult &failure)
    : query(query), failure(failure), subtarget(subtarget),
      settled(subtarget.enabled(query.target.cpu, query.target.features)),
      fewest(failure.errors) {
  for (const Feature &feature : subtarget.features())
    if (feature.isTuning || isMode(feature.name))
      settled.set(feature.bit);
}

std::optional<Remedy> RemedySearch::run() {
  if (subtarget.triple().isNVPTX())
    return searchNvptx();
  if (subtarget.triple().isAMDGCN()) {
    for (StringRef cpu : gpusByAge("gfx"))
      if (Remedy remedy = {cpu.str(), {}, {}}; attempt(remedy).compiles())
        return remedy;
    return std::nullopt;
  }

  // From the cheapest guess to the dearest.
  for (auto guess :
       {&RemedySearch::tryNamedFeatures, &RemedySearch::tryFeaturesOfCpus,
        &RemedySearch::tryOtherFeatures})
    if (std::optional<Features> enough = (this->*guess)())
      return remedyOf(minimise(*enough));
  return std::nullopt;
}

CompileResult RemedySearch::attempt(const Remedy &remedy) {
  Target target = query.target;
  if (!remedy.cpu.empty())
    target.cpu = remedy.cpu;
  for (const std::string &flag : remedy.flags)
    target.features += (target.features.empty() ? "" : ",") + flag;

  CompileResult compiled = tryCompiling(query.ir, target);
  // The assembler runs last, so to reach it is to get further.
  auto distance = [](ArrayRef<BackendError> errors) {
    return errors.front().line == 0 ? SIZE_MAX : errors.size();
  };
  if (!compiled.compiles() && distance(compiled.errors) < distance(fewest))
    fewest = compiled.errors;
  return compiled;
}

Remedy RemedySearch::remedyOf(const Features &features) const {
  return remedyFor(features, query.target, subtarget);
}

RemedySearch::Features RemedySearch::lackingIn(const FeatureSet &set) const {
  return subtarget.featuresIn(set & ~settled);
}

/// The assembler's message or the intrinsic's name often has the answer in it.
std::optional<RemedySearch::Features> RemedySearch::tryNamedFeatures() {
  std::string text = query.subject;
  for (const BackendError &error : failure.errors)
    if (error.line != 0)
      text += " " + StringRef(error.message).lower();
  SmallVector<StringRef> words;
  llvm::SplitString(text, words, " .,:'()");

  for (StringRef word : words) {
    const Feature *feature = subtarget.feature(word);
    if (!feature || settled[feature->bit] || tried[feature->bit])
      continue;
    if (compilesWith({feature}))
      return lackingIn(feature->closure);
    tried.set(feature->bit);
  }
  return std::nullopt;
}

/// A CPU's features are known to go together, and a few CPUs cover most.
std::optional<RemedySearch::Features> RemedySearch::tryFeaturesOfCpus() {
  ArrayRef<Subtarget::Cpu> cpus = subtarget.cpus();
  for (FeatureSet seen = settled; !cpus.empty();) {
    const Subtarget::Cpu &cpu =
        *std::ranges::max_element(cpus, {}, [&](const Subtarget::Cpu &each) {
          return (each.features & ~seen).count();
        });
    if ((cpu.features & ~seen).none())
      break;
    seen |= cpu.features;
    Features features = lackingIn(cpu.features);
    CompileResult compiled = attempt(remedyOf(features));
    if (compiled.compiles())
      return features;
    // Another kind of failure may be a clash with the function's own features.
    auto kindOf = [](const CompileResult &each) {
      return StringRef(each.errors.front().message).split(':').first;
    };
    if (kindOf(compiled) == kindOf(failure))
      tried |= cpu.features;
  }
  return std::nullopt;
}

std::optional<RemedySearch::Features> RemedySearch::tryOtherFeatures() {
  Features others = lackingIn(~tried);
  // A large one that fails speaks for all that it implies.
  std::ranges::stable_sort(others, std::greater(), [](const Feature *each) {
    return each->closure.count();
  });
  for (const Feature *feature : others) {
    if (tried[feature->bit])
      continue;
    CompileResult compiled = attempt(remedyOf({feature}));
    if (compiled.compiles())
      return lackingIn(feature->closure);
    if (compiled.errors.front().message == failure.errors.front().message)
      tried |= feature->closure;
  }
  return std::nullopt;
}

/// With the features in order of size, the last of the shortest run that
/// suffices is needed, and any others that are needed come before it.
RemedySearch::Features RemedySearch::minimise(Features pool) {
  std::ranges::stable_sort(
      pool, {}, [](const Feature *each) { return each->closure.count(); });
  Features needed;
  do {
    pool.resize(leastSufficient(pool.size(), [&](size_t count) {
      Features features = needed;
      features.append(pool.begin(), pool.begin() + count);
      return compilesWith(features);
    }));
    needed.push_back(pool.pop_back_val());
  } while (!pool.empty() && !compilesWith(needed));
  return needed;
}

/// Those newer than the function's come first.
SmallVector<StringRef> RemedySearch::gpusByAge(StringRef prefix) const {
  // The last digit of gfx90a is hexadecimal, but that of sm_90a marks a
  // variant.
  auto age = [&](StringRef name) {
    return std::pair(subtarget.triple().isNVPTX() ? name.rtrim("af").size()
                                                  : name.size(),
                     name);
  };
  SmallVector<StringRef> names;
  for (const Subtarget::Cpu &cpu : subtarget.cpus())
    if (cpu.name.starts_with(prefix) && !cpu.name.contains("generic"))
      names.push_back(cpu.name);
  std::ranges::sort(names, {}, age);
  if (auto *own = llvm::find(names, query.target.cpu); own != names.end())
    std::rotate(names.begin(), own, names.end());
  return names;
}

/// An instruction needs both a CPU and a version of PTX that have it.
std::optional<Remedy> RemedySearch::searchNvptx() {
  std::vector<std::string> versions;
  for (const Feature &feature : subtarget.features())
    if (feature.name.starts_with("ptx"))
      versions.push_back(("+" + feature.name).str());
  llvm::sort(versions,
             [](StringRef a, StringRef b) { return a.compare_numeric(b) < 0; });

  SmallVector<StringRef> cpus = gpusByAge("sm_");
  cpus.insert(cpus.begin(), "");
  for (StringRef cpu : cpus) {
    auto with = [&](size_t count) {
      return Remedy{cpu.str(), {versions[count - 1]}, {}};
    };
    if (!attempt(with(versions.size())).compiles())
      continue;
    if (Remedy alone = {cpu.str(), {}, {}}; attempt(alone).compiles())
      return alone;
    return with(leastSufficient(versions.size(), [&](size_t count) {
      return attempt(with(count)).compiles();
    }));
  }
  return std::nullopt;
}

} // namespace llvmlsp
