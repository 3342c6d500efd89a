#include "Target/Remedy.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

using Feature = Subtarget::Feature;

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

Target withRemedy(Target target, const Remedy &remedy) {
  if (!remedy.cpu.empty())
    target.cpu = remedy.cpu;
  for (const std::string &flag : remedy.flags)
    target.features += (target.features.empty() ? "" : ",") + flag;
  return target;
}

} // namespace llvmlsp
