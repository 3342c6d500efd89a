#pragma once

#include "Target/Subtarget.h"

namespace llvmlsp {

/// The targets against which some names are checked.
struct Candidates {
  /// There are no targets for a triple without a backend, of which nothing is
  /// known.
  SmallVector<const Subtarget *, 2> targets;
  bool isGuessed = false;
  /// The backends of all triples.
  Backends *backends = nullptr;

  /// Returns the target of `triple`. Without a triple, returns the targets that
  /// know most of the names and, among those, the ones that know the earliest
  /// names.
  static Candidates fitting(Backends &backends, StringRef triple,
                            ArrayRef<StringRef> cpus,
                            ArrayRef<StringRef> flags);

  /// Returns a phrase such as "X86" or "any target".
  std::string describe() const;
  /// Names all the backends for which `has` is true, such as "AArch64 and ARM".
  /// Returns an empty string if there is none.
  std::string backendsWith(function_ref<bool(const Subtarget &)> has) const;
};

} // namespace llvmlsp
