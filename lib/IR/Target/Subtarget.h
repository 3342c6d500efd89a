#pragma once

#include "Base/Basics.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/TargetParser/SubtargetFeature.h"
#include "llvm/TargetParser/Triple.h"

namespace llvm {
class Target;
} // namespace llvm

namespace llvmlsp {

using FeatureSet = llvm::FeatureBitset;

/// The features and CPUs that LLVM knows for a triple.
class Subtarget {
public:
  struct Feature {
    StringRef name;
    StringRef description;
    unsigned bit;
    /// The feature itself and all that it implies, however indirectly.
    FeatureSet closure;
    /// The feature guides the optimiser, and makes no instruction available.
    bool isTuning = false;
  };

  struct Cpu {
    StringRef name;
    FeatureSet features;
  };

  Subtarget(const llvm::Target &backend, llvm::Triple triple);

  /// The backend's name, such as "X86".
  StringRef name() const;
  const llvm::Triple &triple() const { return normalTriple; }

  /// Both lists are sorted by name.
  ArrayRef<Feature> features() const { return allFeatures; }
  ArrayRef<Cpu> cpus() const { return allCpus; }
  /// These return null for an unknown name. A feature's name has no sign.
  const Feature *feature(StringRef name) const;
  const Cpu *cpu(StringRef name) const;

  /// Returns the features that are enabled for a CPU and a comma-separated list
  /// of signed features, with the triple's defaults. Unknown names are ignored,
  /// as LLVM ignores them.
  FeatureSet enabled(StringRef cpuName, StringRef flags) const;
  SmallVector<const Feature *> featuresIn(const FeatureSet &set) const;
  /// Whether the backend stops on this CPU for being too wide or too narrow for
  /// the triple.
  bool refusesWordSizeOf(const Cpu &cpu) const;
  /// Whether the backend stops on a CPU that it does not know.
  bool refusesUnknownCpu() const;

private:
  FeatureSet closureOf(const FeatureSet &set) const;

  const llvm::Target &backend;
  llvm::Triple normalTriple;
  std::vector<Feature> allFeatures;
  std::vector<Cpu> allCpus;
};

/// LLVM's backends, each described when it is first asked for. Not thread-safe.
class Backends {
public:
  Backends();

  /// Returns null if LLVM has no backend for `triple`.
  const Subtarget *find(StringRef triple);
  /// Returns one subtarget for each backend, sorted by name.
  ArrayRef<const Subtarget *> all();

private:
  llvm::StringMap<std::unique_ptr<Subtarget>> byTriple;
  std::vector<const Subtarget *> each;
};

/// Returns the name in `+name` or `-name`, or an empty string if `flag` is
/// neither.
StringRef featureNameOf(StringRef flag);

} // namespace llvmlsp
