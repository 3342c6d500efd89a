#include "lib/Target/Probe.h"

#include "lib/Target/RemedySearch.h"

namespace llvmlsp {

static bool isOfAnotherTarget(StringRef intrinsic, const ModuleTarget &target) {
  StringRef own = llvm::Triple::getArchTypePrefix(
      Subtarget::of(target.triple)->triple().getArch());
  return !intrinsic.empty() &&
         intrinsic.split('.').second.split('.').first != own;
}

/// A search that finds nothing takes longest, so the commonest slips skip it.
static bool mayBeForLackOfFeature(const BackendError &error) {
  constexpr StringRef kSlips[] = {"mnemonic", "did you mean",
                                  "invalid operand for inline asm constraint"};
  return llvm::none_of(kSlips, [&](StringRef slip) {
    return StringRef(error.message).contains(slip);
  });
}

ProbeAnswer answer(const ProbeQuery &query, Toolchain &) {
  ProbeAnswer result = {.unknownClobbers =
                            findUnknownClobbers(query.clobbers, query.target)};
  auto conclude = [&](ProbeAnswer::Verdict verdict,
                      std::vector<BackendError> errors) {
    result.verdict = verdict;
    result.errors = std::move(errors);
    return result;
  };
  Trial trial = tryCompiling(query.ir, query.target);
  if (trial.compiles())
    return result;
  if (isOfAnotherTarget(query.intrinsic, query.target))
    return conclude(ProbeAnswer::Refused, trial.errors);

  std::vector<BackendError> errors = trial.errors;
  std::erase_if(errors, mayBeForLackOfFeature);
  if (errors.empty() && trial.ending != Forked::OverLimit) {
    RemedySearch search(query, trial);
    if (std::optional<Remedy> remedy = search.run()) {
      result.remedy = *remedy;
      return conclude(ProbeAnswer::NeedsRemedy, trial.errors);
    }
    errors = search.fewestErrors();
  }

  // An intrinsic may fail only for being alone, as one that needs a kernel
  // does.
  if (query.kind != ProbeQuery::Asm ||
      !tryCompilingWithoutAsm(query.ir, query.target).compiles())
    return result;
  return conclude(trial.ending == Forked::OverLimit ? ProbeAnswer::OverLimit
                                                    : ProbeAnswer::Refused,
                  errors);
}

} // namespace llvmlsp
