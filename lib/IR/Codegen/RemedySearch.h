#pragma once

#include "Codegen/Compile.h"
#include "Target/Subtarget.h"

namespace llvmlsp {

/// Asks the backend, again and again, what would make a failed probe compile:
/// the oldest CPU on a GPU, and elsewhere the smallest features.
class RemedySearch {
public:
  RemedySearch(const ProbeQuery &query, const Subtarget &subtarget,
               const CompileResult &failure);

  std::optional<Remedy> run();
  /// Of the attempt that got furthest: those that features do not explain.
  const std::vector<BackendError> &fewestErrors() const { return fewest; }

private:
  using Features = SmallVector<const Subtarget::Feature *>;

  CompileResult attempt(const Remedy &remedy);
  bool compilesWith(const Features &features) {
    return attempt(remedyOf(features)).compiles();
  }
  Remedy remedyOf(const Features &features) const;
  Features lackingIn(const FeatureSet &set) const;

  std::optional<Features> tryNamedFeatures();
  std::optional<Features> tryFeaturesOfCpus();
  std::optional<Features> tryOtherFeatures();
  Features minimise(Features pool);

  std::optional<Remedy> searchNvptx();
  SmallVector<StringRef> gpusByAge(StringRef prefix) const;

  const ProbeQuery &query;
  const CompileResult &failure;
  const Subtarget &subtarget;
  /// Those that are on already, or that nobody should be told to add.
  FeatureSet settled;
  /// Those that were tried, and did not help.
  FeatureSet tried;
  std::vector<BackendError> fewest;
};

/// Turns on `features` in `target`.
Remedy remedyFor(ArrayRef<const Subtarget::Feature *> features,
                 const Target &target, const Subtarget &subtarget);

} // namespace llvmlsp
