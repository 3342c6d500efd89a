#include "Target/Names.h"

#include "Base/Spelling.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TargetParser/AArch64TargetParser.h"
#include "llvm/TargetParser/ARMTargetParser.h"

namespace llvmlsp {
namespace {

using llvm::Triple;

/// `part` lies within `name`.
NameFault faultAt(StringRef name, StringRef part, const Twine &message,
                  ArrayRef<StringRef> guesses = {}) {
  return {Range::sized(part.data() - name.data(), part.size()),
          message.str() + didYouMean(guesses), llvm::to_vector(guesses)};
}

/// Whether `name` is a version or a part of `family`, as `sse4.1` is of `sse4`,
/// `amx-tile` of `amx` and `riscv64` of `riscv`.
bool isOfFamily(StringRef name, StringRef family) {
  if (family.empty() || !name.consume_front(family) || name.empty())
    return false;
  return name.front() == '.' || name.front() == '-' ||
         (llvm::isDigit(name.front()) && !llvm::isDigit(family.back()));
}

/// Returns the first of `names` that `fits`, each only once.
SmallVector<StringRef> firstThatFit(ArrayRef<StringRef> names,
                                    function_ref<bool(StringRef)> fits) {
  SmallVector<StringRef> found;
  for (StringRef name : names)
    if (found.size() < kMostGuesses && !llvm::is_contained(found, name) &&
        fits(name))
      found.push_back(name);
  return found;
}

/// Returns the first members of the family `word`, or else its near spellings.
SmallVector<StringRef> guessNames(StringRef word, ArrayRef<StringRef> names,
                                  function_ref<bool(StringRef)> fits) {
  SmallVector<StringRef> members = firstThatFit(names, [&](StringRef name) {
    return isOfFamily(name, word) && fits(name);
  });
  if (!members.empty())
    return members;
  return nearestNames(word, names, fits);
}

template <typename Enum>
SmallVector<StringRef> namesUpTo(Enum last, StringRef (*nameOf)(Enum)) {
  SmallVector<StringRef> names;
  // 0 stands for the unknown one.
  for (int value : llvm::seq_inclusive<int>(1, last))
    names.push_back(nameOf(static_cast<Enum>(value)));
  return names;
}

/// A triple may name any system at all, so only a near miss is a fault.
std::optional<NameFault> faultInSystem(StringRef triple) {
  for (StringRef part : llvm::split(triple.split('-').second, '-')) {
    Triple placed("x86_64", part, part, part);
    if (part.size() < 4 || part == "none" ||
        placed.getVendor() != Triple::UnknownVendor ||
        placed.getEnvironment() != Triple::UnknownEnvironment)
      continue;
    // The systems are few and unlike, so even two edits are a near miss.
    SmallVector<StringRef> systems =
        namesUpTo(Triple::LastOSType, Triple::getOSTypeName);
    auto stepsTo = [&](StringRef system) { return stepsBetween(part, system); };
    std::ranges::stable_sort(systems, {}, stepsTo);
    SmallVector<StringRef> guesses =
        firstThatFit(systems, [&](StringRef system) {
          return stepsTo(system) <= 2 &&
                 stepsTo(system) == stepsTo(systems.front());
        });
    if (!guesses.empty())
      return faultAt(triple, part,
                     "LLVM knows no system '" + part +
                         "', and compiles for none",
                     guesses);
  }
  return std::nullopt;
}

/// Returns the feature behind a name that clang's `-march` takes, such as
/// `simd`.
std::optional<StringRef> featureOfExtension(StringRef name,
                                            const Candidates &candidates) {
  for (const Subtarget *target : candidates.targets) {
    StringRef flag;
    if (target->triple().isAArch64()) {
      if (auto extension = llvm::AArch64::parseArchExtension(name))
        flag = extension->PosTargetFeature;
    } else if (target->triple().isARM() || target->triple().isThumb()) {
      flag = llvm::ARM::getArchExtFeature(name);
    }
    // ARM's own table reads `nocrc` as `-crc`.
    if (flag.starts_with("+") && target->feature(featureNameOf(flag)))
      return featureNameOf(flag);
  }
  return std::nullopt;
}

bool hasFeature(const Candidates &candidates, StringRef name) {
  return llvm::any_of(candidates.targets, [&](const Subtarget *target) {
    return target->feature(name);
  });
}

/// Returns the feature that `-march` would turn off for a name such as `nosve`.
StringRef featureNegatedBy(StringRef name, const Candidates &candidates) {
  if (!name.consume_front("no"))
    return "";
  name = name.ltrim("-_");
  return hasFeature(candidates, name)
             ? name
             : featureOfExtension(name, candidates).value_or("");
}

SmallVector<StringRef> guessFeatures(StringRef word,
                                     const Candidates &candidates) {
  SmallVector<const Subtarget::Feature *> features;
  for (const Subtarget *target : candidates.targets)
    llvm::append_range(features, llvm::make_pointer_range(target->features()));
  // The base of a family implies the least, and comes first.
  std::ranges::stable_sort(features, {}, [](const Subtarget::Feature *each) {
    return std::pair(each->isTuning, each->closure.count());
  });
  auto names =
      llvm::map_to_vector(features, std::mem_fn(&Subtarget::Feature::name));

  // A letter in front makes another feature, such as `vpclmulqdq`.
  SmallVector<StringRef> guesses = guessNames(word, names, [&](StringRef name) {
    return word.take_front(2).contains_insensitive(name.front()) &&
           name.take_front(2).contains_insensitive(word.front());
  });
  if (!guesses.empty())
    return guesses;
  // The word may lack the extension that it is part of, as `vnni` does.
  constexpr size_t kShortestPart = 4;
  return firstThatFit(names, [&](StringRef name) {
    return word.size() >= kShortestPart && name.consume_back(word) &&
           hasFeature(candidates, name.rtrim("0123456789"));
  });
}

SmallVector<StringRef> guessCpus(StringRef word, const Candidates &candidates) {
  SmallVector<StringRef> names;
  for (const Subtarget *target : candidates.targets)
    for (const Subtarget::Cpu &cpu : target->cpus())
      names.push_back(cpu.name);
  return guessNames(word, names, [&](StringRef name) {
    return !faultInWordSize(name, candidates);
  });
}

/// Returns the fault, without guesses, if no candidate `has` the CPU or
/// feature.
std::optional<NameFault>
faultInName(StringRef name, StringRef noun, StringRef consequence,
            const Candidates &candidates,
            function_ref<bool(const Subtarget &)> has) {
  if (candidates.targets.empty() ||
      llvm::any_of(llvm::make_pointee_range(candidates.targets), has))
    return std::nullopt;
  std::string owners = candidates.backendsWith(has);
  NameFault fault =
      faultAt(name, name,
              llvm::formatv("'{0}' is not a {1} of {2}, so {3}", name, noun,
                            candidates.describe(), consequence));
  fault.isForeign = !owners.empty();
  if (fault.isForeign)
    fault.message += "; it belongs to " + owners;
  return fault;
}

void addGuesses(NameFault &fault, ArrayRef<StringRef> guesses) {
  fault.message += didYouMean(guesses);
  fault.guesses = llvm::to_vector(guesses);
}

} // namespace

std::optional<NameFault> faultInTriple(StringRef written) {
  Triple triple(Triple::normalize(written));
  if (triple.getArch() != Triple::UnknownArch)
    return triple.getOS() == Triple::UnknownOS ? faultInSystem(written)
                                               : std::nullopt;
  // `x86-64` is how the backend and the CPU are spelt, but not the triple.
  StringRef arch = written.starts_with("x86-64")
                       ? written.take_front(StringRef("x86-64").size())
                       : written.split('-').first;
  return faultAt(
      written, arch,
      "LLVM knows no architecture '" + arch +
          "', so no backend takes this triple",
      guessNames(arch, namesUpTo(Triple::LastArchType, Triple::getArchTypeName),
                 [](StringRef name) {
                   return Triple(name).getArch() != Triple::UnknownArch;
                 }));
}

std::optional<NameFault> faultInCpu(StringRef cpu,
                                    const Candidates &candidates) {
  bool aborts = !candidates.isGuessed && !candidates.targets.empty() &&
                candidates.targets.front()->refusesUnknownCpu();
  std::optional<NameFault> fault = faultInName(
      cpu, "CPU", aborts ? "LLVM's backend aborts" : "LLVM ignores it",
      candidates, [&](const Subtarget &target) { return target.cpu(cpu); });
  if (fault && !fault->isForeign)
    addGuesses(*fault, guessCpus(cpu, candidates));
  return fault;
}

std::optional<NameFault> faultInWordSize(StringRef cpu,
                                         const Candidates &candidates) {
  if (candidates.isGuessed || candidates.targets.empty())
    return std::nullopt;
  const Subtarget &target = *candidates.targets.front();
  if (!target.cpu(cpu) || !target.refusesWordSizeOf(*target.cpu(cpu)))
    return std::nullopt;
  return faultAt(cpu, cpu,
                 "'" + cpu + "' is not a " +
                     (target.triple().isArch64Bit() ? "64" : "32") +
                     "-bit CPU, which '" + target.triple().getArchName() +
                     "' needs, so LLVM's backend aborts");
}

std::optional<NameFault> faultInFeature(StringRef name,
                                        const Candidates &candidates) {
  std::optional<NameFault> fault = faultInName(
      name, "feature", "LLVM ignores it", candidates,
      [&](const Subtarget &target) { return target.feature(name); });
  if (!fault)
    return std::nullopt;
  fault->negated = featureNegatedBy(name, candidates);
  if (std::optional<StringRef> same = featureOfExtension(name, candidates)) {
    addGuesses(*fault, *same);
    fault->isForeign = false;
  } else if (!fault->negated.empty()) {
    fault->message +=
        llvm::formatv("; to turn '{0}' off, write '-{0}'", fault->negated);
  } else if (!fault->isForeign) {
    addGuesses(*fault, guessFeatures(name, candidates));
  }
  return fault;
}

std::vector<SettingFault> faultsInSettings(const Settings &settings,
                                           Backends &backends) {
  std::vector<SettingFault> faults;
  auto add = [&](StringRef setting, std::optional<NameFault> fault) {
    if (fault)
      faults.push_back({setting.str(), fault->message});
  };
  if (!settings.triple.empty())
    add("triple", faultInTriple(settings.triple));
  if (faults.empty() && !settings.triple.empty() &&
      !backends.find(settings.triple))
    faults.push_back(
        {"triple", "LLVM has no backend for '" + settings.triple + "'"});

  // Without a triple they may be for the modules of several targets, so each
  // name is judged alone.
  Candidates candidates =
      Candidates::fitting(backends, settings.triple, {}, {});
  if (!settings.cpu.empty()) {
    add("cpu", faultInCpu(settings.cpu, candidates));
    add("cpu", faultInWordSize(settings.cpu, candidates));
  }
  for (StringRef flag : llvm::split(settings.features, ','))
    if (StringRef name = featureNameOf(flag); !name.empty())
      add("features", faultInFeature(name, candidates));
    else if (!flag.empty())
      faults.push_back(
          {"features",
           ("'" + flag + "' is not a '+' or a '-' and a name; did you mean '+" +
            flag.trim(" +-") + "'?")
               .str()});
  return faults;
}

} // namespace llvmlsp
