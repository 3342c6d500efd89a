#include "Target/Subtarget.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/AArch64TargetParser.h"

#include <map>
#include <mutex>

namespace llvmlsp {

template <typename Entry>
static const Entry *findNamed(const std::vector<Entry> &entries,
                              StringRef name) {
  auto found =
      std::ranges::lower_bound(entries, name, std::less(), &Entry::name);
  return found != entries.end() && found->name == name ? &*found : nullptr;
}

Subtarget::Subtarget(const llvm::Target &backend, llvm::Triple triple)
    : backend(backend), normalTriple(std::move(triple)) {
  std::unique_ptr<llvm::MCSubtargetInfo> info(
      backend.createMCSubtargetInfo(normalTriple, "", ""));
  if (!info)
    return;

  for (const llvm::SubtargetFeatureKV &each : info->getAllProcessorFeatures())
    allFeatures.push_back(
        {each.Key, each.Desc, each.Value,
         FeatureSet(each.Implies.getAsBitset()).set(each.Value)});
  for (Feature &each : allFeatures)
    each.closure = closureOf(each.closure);

  FeatureSet tuning;
  FeatureSet hardware;
  for (const llvm::SubtargetSubTypeKV &each :
       info->getAllProcessorDescriptions()) {
    allCpus.push_back({each.Key, closureOf(each.Implies.getAsBitset())});
    hardware |= allCpus.back().features;
    tuning |= closureOf(each.TuneImplies.getAsBitset());
  }
  for (Feature &each : allFeatures)
    each.isTuning = tuning[each.bit] && !hardware[each.bit];
}

FeatureSet Subtarget::closureOf(const FeatureSet &set) const {
  FeatureSet grown = set;
  for (const Feature *each : featuresIn(set))
    grown |= each->closure;
  return grown == set ? set : closureOf(grown);
}

Backends::Backends() {
  // LLVM's registry is not thread-safe until it is filled.
  static std::once_flag once;
  std::call_once(once, [] {
    llvm::InitializeAllTargetInfos();
    llvm::InitializeAllTargetMCs();
  });
}

const Subtarget *Backends::find(StringRef triple) {
  auto [entry, isNew] = byTriple.try_emplace(triple);
  if (isNew && !triple.empty()) {
    llvm::Triple normal(llvm::Triple::normalize(triple));
    std::string error;
    if (const llvm::Target *backend =
            llvm::TargetRegistry::lookupTarget(normal, error))
      entry->second = std::make_unique<Subtarget>(*backend, std::move(normal));
  }
  return entry->second.get();
}

ArrayRef<const Subtarget *> Backends::all() {
  if (each.empty()) {
    std::map<StringRef, const Subtarget *> byBackend;
    for (const llvm::Target &target : llvm::TargetRegistry::targets()) {
      StringRef arch = llvm::Triple::getArchTypeName(
          llvm::Triple::getArchTypeForLLVMName(target.getName()));
      if (!byBackend.contains(target.getBackendName()))
        if (const Subtarget *subtarget = find(arch))
          byBackend[subtarget->name()] = subtarget;
    }
    llvm::append_range(each, llvm::make_second_range(byBackend));
  }
  return each;
}

StringRef Subtarget::name() const { return backend.getBackendName(); }

const Subtarget::Feature *Subtarget::feature(StringRef name) const {
  return findNamed(allFeatures, name);
}

const Subtarget::Cpu *Subtarget::cpu(StringRef name) const {
  // LLVM's table leaves out names such as `apple-m1`, which stand for another.
  if (normalTriple.isAArch64())
    name = llvm::AArch64::resolveCPUAlias(name);
  return findNamed(allCpus, name);
}

FeatureSet Subtarget::enabled(StringRef cpuName, StringRef flags) const {
  SmallVector<StringRef> known;
  for (StringRef flag : llvm::split(flags, ','))
    if (feature(featureNameOf(flag)))
      known.push_back(flag);
  std::unique_ptr<llvm::MCSubtargetInfo> info(backend.createMCSubtargetInfo(
      normalTriple, cpu(cpuName) ? cpuName : "", llvm::join(known, ",")));
  return info ? info->getFeatureBits() : FeatureSet();
}

SmallVector<const Subtarget::Feature *>
Subtarget::featuresIn(const FeatureSet &set) const {
  SmallVector<const Feature *> found;
  for (const Feature &each : allFeatures)
    if (set[each.bit])
      found.push_back(&each);
  return found;
}

bool Subtarget::refusesWordSizeOf(const Cpu &cpu) const {
  // These backends check it in code of their own, which ends the process.
  const llvm::Triple &triple = normalTriple;
  bool needsExactSize = triple.isRISCV() || triple.isLoongArch();
  const Feature *wide = feature(triple.isMIPS() ? "gp64" : "64bit");
  if (!wide || cpu.name == "generic" ||
      !(needsExactSize || triple.isX86() || triple.isMIPS()))
    return false;
  bool isWide = cpu.features[wide->bit];
  return triple.isArch64Bit() ? !isWide : isWide && needsExactSize;
}

bool Subtarget::refusesUnknownCpu() const {
  // Such a CPU has no features, and so no word size either.
  return normalTriple.isRISCV() || normalTriple.isLoongArch() ||
         normalTriple.getArch() == llvm::Triple::hexagon ||
         refusesWordSizeOf({});
}

StringRef featureNameOf(StringRef flag) {
  return flag.consume_front("+") || flag.consume_front("-") ? flag : "";
}

} // namespace llvmlsp
