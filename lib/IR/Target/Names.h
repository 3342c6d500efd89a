// What is wrong with the name of a triple, a CPU or a feature, whether it is
// written in the code or in the settings.
#pragma once

#include "Messages/Target.h"
#include "Target/Candidates.h"

namespace llvmlsp {

struct NameFault {
  /// The wrong part of the name.
  Range range;
  std::string message;
  /// What that part may be a typo of, the likeliest first.
  SmallVector<StringRef> guesses = {};
  /// The feature that a name such as `nosve` is meant to turn off.
  StringRef negated = {};
  /// The name is valid for another target, so it is a leftover rather than a
  /// typo.
  bool isForeign = false;
};

std::optional<NameFault> faultInTriple(StringRef triple);
std::optional<NameFault> faultInCpu(StringRef cpu,
                                    const Candidates &candidates);
/// Checks a known CPU that code is to be compiled for, not only tuned for.
std::optional<NameFault> faultInWordSize(StringRef cpu,
                                         const Candidates &candidates);
/// `name` has no sign.
std::optional<NameFault> faultInFeature(StringRef name,
                                        const Candidates &candidates);

std::vector<SettingFault> faultsInSettings(const Settings &settings,
                                           Backends &backends);

} // namespace llvmlsp
