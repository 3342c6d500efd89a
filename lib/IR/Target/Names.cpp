#include "Target/Names.h"

#include "Base/Spelling.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TargetParser/AArch64TargetParser.h"
#include "llvm/TargetParser/ARMTargetParser.h"

namespace llvmlsp {
namespace {

using llvm::Triple;

/// `part` lies within `name`.
NameFault faultAt(StringRef name, StringRef part, const Twine &message,
                  std::optional<StringRef> meant = std::nullopt) {
  return {Range::sized(part.data() - name.data(), part.size()),
          message.str() +
              (meant ? "; did you mean '" + meant->str() + "'?" : ""),
          meant};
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
    if (std::optional<StringRef> meant = nearestName(
            part, namesUpTo(Triple::LastOSType, Triple::getOSTypeName), 2))
      return faultAt(
          triple, part,
          "LLVM knows no system '" + part + "', and compiles for none", meant);
  }
  return std::nullopt;
}

/// The feature behind a name that clang's `-march` takes, such as `simd`.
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
    if (target->feature(featureNameOf(flag)))
      return featureNameOf(flag);
  }
  return std::nullopt;
}

/// For a CPU or a feature, of which a subtarget has `all` and can `find` one.
template <typename Entry>
std::optional<NameFault>
faultInName(StringRef name, StringRef noun, const Candidates &candidates,
            ArrayRef<Entry> (Subtarget::*all)() const,
            const Entry *(Subtarget::*find)(StringRef) const) {
  auto hasIt = [&](const Subtarget &target) { return (target.*find)(name); };
  if (candidates.targets.empty() ||
      llvm::any_of(llvm::make_pointee_range(candidates.targets), hasIt))
    return std::nullopt;

  SmallVector<StringRef> names;
  for (const Subtarget *target : candidates.targets)
    for (const Entry &entry : (target->*all)())
      names.push_back(entry.name);
  constexpr bool kIsFeature = std::is_same_v<Entry, Subtarget::Feature>;
  bool aborts = !kIsFeature && !candidates.isGuessed &&
                candidates.targets.front()->refusesUnknownCpu();
  std::string message = llvm::formatv(
      "'{0}' is not a {1} of {2}, so LLVM{3}", name, noun,
      candidates.describe(), aborts ? "'s backend aborts" : " ignores it");
  if (std::optional<StringRef> meant =
          kIsFeature ? featureOfExtension(name, candidates) : std::nullopt)
    return faultAt(name, name, message, meant);
  std::string owners = candidates.backendsWith(hasIt);
  if (owners.empty())
    return faultAt(name, name, message, nearestName(name, names));

  // Features of two targets are often named alike, but their CPUs are not.
  NameFault fault = faultAt(name, name, message + "; it belongs to " + owners);
  fault.isForeign = true;
  if (kIsFeature)
    fault.meant = nearestName(name, names, 1);
  return fault;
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
  return faultAt(written, arch,
                 "LLVM knows no architecture '" + arch +
                     "', so no backend takes this triple",
                 nearestName(arch, namesUpTo(Triple::LastArchType,
                                             Triple::getArchTypeName)));
}

std::optional<NameFault> faultInCpu(StringRef cpu,
                                    const Candidates &candidates) {
  return faultInName(cpu, "CPU", candidates, &Subtarget::cpus, &Subtarget::cpu);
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
  return faultInName(name, "feature", candidates, &Subtarget::features,
                     &Subtarget::feature);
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
