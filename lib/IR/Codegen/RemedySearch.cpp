#include "Codegen/RemedySearch.h"

#include "Asm/AsmShape.h"
#include "Target/Remedy.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/TargetParser.h"

#include <ranges>

namespace llvmlsp {
namespace {

using Feature = Subtarget::Feature;
using Features = SmallVector<const Feature *>;

/// Whether the feature would make another kind of code, or turn the assembler's
/// checks off.
bool isMode(StringRef feature) {
  return feature.ends_with("-mode") || feature == "32bit" ||
         feature == "64bit" || feature == "all";
}

/// Returns the least count up to `most`, which is known to suffice, that
/// `suffices`.
size_t leastSufficient(size_t most, function_ref<bool(size_t)> suffices) {
  auto counts = std::views::iota(size_t{1}, most);
  return 1 + (std::ranges::partition_point(counts, std::not_fn(suffices)) -
              counts.begin());
}

/// Returns the features that the assembler's message or the intrinsic's name
/// has in it, which are often the answer.
Features featuresNamedBy(const FailedProbe &failed) {
  std::string text = failed.query->subject;
  for (const BackendError &error : failed.result.errors)
    if (error.line != 0)
      text += " " + StringRef(error.message).lower();
  SmallVector<StringRef> words;
  llvm::SplitString(text, words, " .,:'()");
  Features named;
  for (StringRef word : words)
    if (const Feature *feature = failed.backend->feature(word))
      named.push_back(feature);
  return named;
}

/// The search for one group.
class RemedySearch {
public:
  explicit RemedySearch(ProbeGroup &group);

  std::optional<Remedy> run();

private:
  bool compilesWith(const Remedy &remedy) {
    return group.attempt(remedy, [](StringRef, StringRef) { return true; }) ==
           ProbeGroup::Compiles;
  }
  Remedy remedyOf(const Features &features) const {
    return remedyFor(features, target, subtarget);
  }
  Features lackingIn(const FeatureSet &set) const {
    return subtarget.featuresIn(set & ~settled);
  }

  std::optional<Features> tryNamedFeatures();
  std::optional<Features> tryFeaturesOfCpus();
  std::optional<Features> tryOtherFeatures();
  Features minimise(Features pool);

  std::optional<Remedy> searchAmdgpu();
  std::optional<Remedy> searchNvptx();
  SmallVector<StringRef> gpusByAge(StringRef prefix) const;
  std::pair<size_t, StringRef> ageOf(StringRef gpu) const;
  bool isOtherHardware(StringRef gpu) const;

  ProbeGroup &group;
  const Target &target;
  const Subtarget &subtarget;
  /// The features that are on already, or that nobody should be told to add.
  FeatureSet settled;
  /// The features that were tried, and did not help.
  FeatureSet tried;
};

RemedySearch::RemedySearch(ProbeGroup &group)
    : group(group), target(group.first().query->target),
      subtarget(*group.first().backend),
      settled(subtarget.enabled(target.cpu, target.features)) {
  for (const Feature &feature : subtarget.features())
    if (feature.isTuning || isMode(feature.name))
      settled.set(feature.bit);
}

std::optional<Remedy> RemedySearch::run() {
  if (subtarget.triple().isNVPTX() || subtarget.triple().isAMDGCN()) {
    std::optional<Remedy> remedy =
        subtarget.triple().isNVPTX() ? searchNvptx() : searchAmdgpu();
    if (remedy)
      remedy->isOtherHardware = isOtherHardware(remedy->cpu);
    return remedy;
  }

  // The guesses are tried from the cheapest to the most expensive.
  for (auto guess :
       {&RemedySearch::tryNamedFeatures, &RemedySearch::tryFeaturesOfCpus,
        &RemedySearch::tryOtherFeatures})
    if (std::optional<Features> enough = (this->*guess)())
      return remedyOf(minimise(*enough));
  return std::nullopt;
}

std::optional<Features> RemedySearch::tryNamedFeatures() {
  for (const Feature *feature : featuresNamedBy(group.first())) {
    if (settled[feature->bit] || tried[feature->bit])
      continue;
    if (compilesWith(remedyOf({feature})))
      return lackingIn(feature->closure);
    tried.set(feature->bit);
  }
  return std::nullopt;
}

/// A CPU's features are known to go together, and a few CPUs cover most.
std::optional<Features> RemedySearch::tryFeaturesOfCpus() {
  ArrayRef<Subtarget::Cpu> cpus = subtarget.cpus();
  SmallVector<FeatureSet> cover;
  FeatureSet seen = settled;
  while (!cpus.empty()) {
    const Subtarget::Cpu &cpu =
        *std::ranges::max_element(cpus, {}, [&](const Subtarget::Cpu &each) {
          return (each.features & ~seen).count();
        });
    if ((cpu.features & ~seen).none())
      break;
    seen |= cpu.features;
    cover.push_back(cpu.features);
  }
  // Some CPU has what it takes for each type that the target can have at all.
  if (!group.first().isSubjectAtFault)
    tried |= ~seen;

  auto remedies = llvm::map_to_vector(
      cover, [&](const FeatureSet &set) { return remedyOf(lackingIn(set)); });
  group.foresee(remedies);
  for (auto [set, remedy] : llvm::zip(cover, remedies)) {
    // Another kind of failure may be a clash with the function's own features.
    ProbeGroup::Outcome outcome =
        group.attempt(remedy, [](StringRef one, StringRef other) {
          return one.split(':').first == other.split(':').first;
        });
    if (outcome == ProbeGroup::Compiles)
      return lackingIn(set);
    if (outcome == ProbeGroup::FailsAlike)
      tried |= set;
  }
  return std::nullopt;
}

std::optional<Features> RemedySearch::tryOtherFeatures() {
  Features others = lackingIn(~tried);
  // If a large feature fails, so do all the features that it implies.
  std::ranges::stable_sort(others, std::greater(), [](const Feature *each) {
    return each->closure.count();
  });
  auto remedies = llvm::map_to_vector(
      others, [&](const Feature *each) { return remedyOf({each}); });
  group.foresee(remedies);
  for (auto [feature, remedy] : llvm::zip(others, remedies)) {
    if (tried[feature->bit])
      continue;
    ProbeGroup::Outcome outcome = group.attempt(remedy, std::equal_to());
    if (outcome == ProbeGroup::Compiles)
      return lackingIn(feature->closure);
    if (outcome == ProbeGroup::FailsAlike)
      tried |= feature->closure;
  }
  return std::nullopt;
}

/// With the features in order of size, the last of the shortest run that
/// suffices is needed, and any others that are needed come before it.
Features RemedySearch::minimise(Features pool) {
  std::ranges::stable_sort(
      pool, {}, [](const Feature *each) { return each->closure.count(); });
  Features needed;
  do {
    pool.resize(leastSufficient(pool.size(), [&](size_t count) {
      Features features = needed;
      features.append(pool.begin(), pool.begin() + count);
      return compilesWith(remedyOf(features));
    }));
    needed.push_back(pool.pop_back_val());
  } while (!pool.empty() && !compilesWith(remedyOf(needed)));
  return needed;
}

std::pair<size_t, StringRef> RemedySearch::ageOf(StringRef gpu) const {
  // The last digit of gfx90a is hexadecimal, but that of sm_90a marks a
  // variant.
  return {subtarget.triple().isNVPTX() ? gpu.rtrim("af").size() : gpu.size(),
          gpu};
}

/// NVIDIA's GPUs are one line, and AMD's families differ in their major
/// version.
bool RemedySearch::isOtherHardware(StringRef gpu) const {
  if (gpu.empty() || !subtarget.cpu(target.cpu) ||
      StringRef(target.cpu).starts_with("generic"))
    return false;
  if (subtarget.triple().isNVPTX())
    return ageOf(gpu) < ageOf(target.cpu);
  llvm::AMDGPU::IsaVersion own = llvm::AMDGPU::getIsaVersion(target.cpu),
                           other = llvm::AMDGPU::getIsaVersion(gpu);
  return other.Major != own.Major || std::pair(other.Minor, other.Stepping) <
                                         std::pair(own.Minor, own.Stepping);
}

/// The GPUs that are newer than the function's come first.
SmallVector<StringRef> RemedySearch::gpusByAge(StringRef prefix) const {
  SmallVector<StringRef> names;
  for (const Subtarget::Cpu &cpu : subtarget.cpus())
    if (cpu.name.starts_with(prefix) && !cpu.name.contains("generic"))
      names.push_back(cpu.name);
  std::ranges::sort(names, {}, [&](StringRef name) { return ageOf(name); });
  if (auto *own = llvm::find(names, target.cpu); own != names.end())
    std::rotate(names.begin(), own, names.end());
  return names;
}

std::optional<Remedy> RemedySearch::searchAmdgpu() {
  auto remedies = llvm::map_to_vector(gpusByAge("gfx"), [](StringRef cpu) {
    return Remedy{cpu.str(), {}, {}};
  });
  group.foresee(remedies);
  for (const Remedy &remedy : remedies)
    if (compilesWith(remedy))
      return remedy;
  return std::nullopt;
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
    if (!compilesWith(with(versions.size())))
      continue;
    if (Remedy alone = {cpu.str(), {}, {}}; compilesWith(alone))
      return alone;
    return with(leastSufficient(versions.size(), [&](size_t count) {
      return compilesWith(with(count));
    }));
  }
  return std::nullopt;
}

/// Whether each attempt is likely to take a process of its own.
bool isSlowToSearch(const FailedProbe &failed) {
  return failed.query->kind != ProbeQuery::Asm ||
         failed.result.ending != Forked::Finished;
}

/// Puts together the probes whose searches start alike.
std::deque<ProbeGroup::Members>
formProbeGroups(ArrayRef<FailedProbe> failures,
                llvm::MutableArrayRef<RemedyResult> results) {
  std::map<std::tuple<Target, Features, bool, StringRef, StringRef>,
           ProbeGroup::Members>
      groups;
  for (auto [failed, result] : llvm::zip(failures, results)) {
    // A crash in one function keeps the backend from all the others.
    AsmShape shape = isSlowToSearch(failed)
                         ? AsmShape::of(failed.query->ir)
                               .value_or(AsmShape{failed.query->ir, {}, {}})
                         : AsmShape();
    groups[{failed.query->target, featuresNamedBy(failed),
            failed.isSubjectAtFault, shape.before, shape.after}]
        .push_back({&failed, &result});
  }
  auto all = llvm::make_second_range(groups);
  return {all.begin(), all.end()};
}

} // namespace

std::vector<RemedyResult> searchRemedies(ArrayRef<FailedProbe> failures) {
  std::vector<RemedyResult> results(failures.size());
  size_t vainSearches = 0;
  for (auto waiting = formProbeGroups(failures, results); !waiting.empty();
       waiting.pop_front()) {
    ProbeGroup group(waiting.front(), waiting);
    bool isSlow = isSlowToSearch(group.first());
    if (isSlow && (vainSearches == kMostVainSearches ||
                   !group.first().query->seeksRemedy))
      continue;
    std::optional<Remedy> remedy = RemedySearch(group).run();
    vainSearches += isSlow && !remedy;
    for (const ProbeGroup::Member &member : group.members()) {
      member.result->remedy = remedy;
      member.result->wasSlowAndInVain = isSlow && !remedy;
    }
  }
  return results;
}

} // namespace llvmlsp
