// Lets one search for a remedy serve many failed probes.
#pragma once

#include "Codegen/Trial.h"
#include "Target/Subtarget.h"

#include "llvm/ADT/DenseMap.h"

#include <deque>
#include <map>

namespace llvmlsp {

struct FailedProbe {
  const ProbeQuery *query;
  const Subtarget *backend;
  TrialResult result;
  /// This is false if the probe fails even without the op that it asks about,
  /// as it does for a type that the target lacks.
  bool isSubjectAtFault = true;
};

struct RemedyResult {
  std::optional<Remedy> remedy = {};
  /// The errors of the attempt that got furthest, which features do not
  /// explain.
  std::vector<BackendError> fewestErrors = {};
  bool wasSlowAndInVain = false;
};

/// A group of failed probes of one target that have responded in the same way
/// to every attempt so far, so that a search for the first is also the search
/// for each of the others.
class ProbeGroup {
public:
  struct Member {
    const FailedProbe *failed;
    RemedyResult *result;
  };
  using Members = std::vector<Member>;

  enum Outcome : uint8_t { Compiles, FailsAlike, FailsOtherwise };
  /// Says whether the first messages of two failures are alike.
  using AreAlike = function_ref<bool(StringRef, StringRef)>;

  /// Members that respond to an attempt differently from the first member move
  /// to `strays`.
  ProbeGroup(Members members, std::deque<Members> &strays);

  ArrayRef<Member> members() const { return remaining; }
  const FailedProbe &first() const { return *remaining.front().failed; }

  Outcome attempt(const Remedy &remedy, AreAlike areAlike);

  /// Announces attempts that may follow, so that those which are cheaper
  /// together can be made at once.
  void foresee(ArrayRef<Remedy> remedies);

private:
  /// The assembler alone can tell which remedies leave a line refused as it
  /// was, and far more quickly than the backend.
  void foreseeWithAssembler(ArrayRef<Remedy> remedies,
                            ArrayRef<const FailedProbe *> probes, bool isIntel);
  /// Compiles each probe for each target, unless that result is known.
  void compile(ArrayRef<Target> targets, ArrayRef<const FailedProbe *> probes);

  Members remaining;
  std::deque<Members> &strays;
  /// The results that are known for each target. One may be a probe's own
  /// failure, which is not copied.
  std::map<Target, llvm::DenseMap<const FailedProbe *, const TrialResult *>>
      known;
  std::deque<TrialResult> compiled;
};

} // namespace llvmlsp
