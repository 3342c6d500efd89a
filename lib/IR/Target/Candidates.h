#pragma once

#include "Target/Subtarget.h"

namespace llvmlsp {

/// The targets against which some names are checked.
struct Candidates {
  /// Empty for a triple without a backend, of which nothing is known.
  SmallVector<const Subtarget *, 2> targets;
  bool isGuessed = false;
  /// Those of every triple.
  Backends *backends = nullptr;

  /// The target of `triple`. Without one: those that know most of the names,
  /// and of those, the ones that know the earliest.
  static Candidates fitting(Backends &backends, StringRef triple,
                            ArrayRef<StringRef> cpus,
                            ArrayRef<StringRef> flags);

  /// Such as "X86" or "any target".
  std::string describe() const;
  /// Of all backends, such as "AArch64 and ARM". Empty if none `has` it.
  std::string backendsWith(function_ref<bool(const Subtarget &)> has) const;
};

} // namespace llvmlsp
