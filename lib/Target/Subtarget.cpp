#include "lib/Target/Subtarget.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/TargetParser/AArch64TargetParser.h"

#include <map>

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

const Subtarget *Subtarget::of(StringRef triple) {
  static llvm::StringMap<std::unique_ptr<Subtarget>> known;
  auto [entry, isNew] = known.try_emplace(triple);
  if (isNew && !triple.empty()) {
    llvm::Triple normal(llvm::Triple::normalize(triple));
    std::string error;
    if (const llvm::Target *backend =
            llvm::TargetRegistry::lookupTarget(normal, error))
      entry->second.reset(new Subtarget(*backend, std::move(normal)));
  }
  return entry->second.get();
}

ArrayRef<const Subtarget *> Subtarget::all() {
  static const std::vector<const Subtarget *> each = [] {
    std::map<StringRef, const Subtarget *> byBackend;
    for (const llvm::Target &target : llvm::TargetRegistry::targets()) {
      StringRef arch = llvm::Triple::getArchTypeName(
          llvm::Triple::getArchTypeForLLVMName(target.getName()));
      if (!byBackend.contains(target.getBackendName()))
        if (const Subtarget *subtarget = of(arch))
          byBackend[subtarget->name()] = subtarget;
    }
    auto subtargets = llvm::make_second_range(byBackend);
    return std::vector<const Subtarget *>(subtargets.begin(), subtargets.end());
  }();
  return each;
}

StringRef Subtarget::name() const { return backend.getBackendName(); }

const Subtarget::Feature *Subtarget::feature(StringRef name) const {
  return findNamed(allFeatures, name);
}

const Subtarget::Cpu *Subtarget::cpu(StringRef name) const {
  // Its table leaves out names such as `apple-m1`, which stand for another.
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

StringRef featureNameOf(StringRef flag) {
  return flag.consume_front("+") || flag.consume_front("-") ? flag : "";
}

} // namespace llvmlsp
