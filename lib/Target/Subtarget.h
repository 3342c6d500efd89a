#pragma once

#include "lib/Source/Basics.h"

#include "llvm/TargetParser/SubtargetFeature.h"
#include "llvm/TargetParser/Triple.h"

namespace llvm {
class Target;
} // namespace llvm

namespace llvmlsp {

using FeatureSet = llvm::FeatureBitset;

/// The features and CPUs that LLVM knows for a triple. LLVM's targets must have
/// been initialised, as a `Toolchain` does. Instances live as long as the
/// process.
class Subtarget {
public:
  struct Feature {
    StringRef name;
    StringRef description;
    unsigned bit;
    /// Itself and all that it implies, however indirectly.
    FeatureSet closure;
    /// It guides the optimiser, and makes no instruction available.
    bool isTuning = false;
  };

  struct Cpu {
    StringRef name;
    FeatureSet features;
  };

  /// Null if LLVM has no backend for `triple`.
  static const Subtarget *of(StringRef triple);
  /// One for each backend, by name.
  static ArrayRef<const Subtarget *> all();

  /// The backend's name, such as "X86".
  StringRef name() const;
  const llvm::Triple &triple() const { return normalTriple; }

  /// Both are sorted by name.
  ArrayRef<Feature> features() const { return allFeatures; }
  ArrayRef<Cpu> cpus() const { return allCpus; }
  /// Null for an unknown name. A feature's name has no sign.
  const Feature *feature(StringRef name) const;
  const Cpu *cpu(StringRef name) const;

  /// What is on for a CPU and a comma-separated list of signed features, with
  /// the triple's defaults. Unknown names are ignored, as LLVM ignores them.
  FeatureSet enabled(StringRef cpuName, StringRef flags) const;
  SmallVector<const Feature *> featuresIn(const FeatureSet &set) const;

private:
  Subtarget(const llvm::Target &backend, llvm::Triple triple);
  FeatureSet closureOf(const FeatureSet &set) const;

  const llvm::Target &backend;
  llvm::Triple normalTriple;
  std::vector<Feature> allFeatures;
  std::vector<Cpu> allCpus;
};

/// The name in `+name` or `-name`. Empty if `flag` is neither.
StringRef featureNameOf(StringRef flag);

} // namespace llvmlsp
