#include "Codegen/Probe.h"

#include "Asm/Constraints.h"
#include "Codegen/RemedySearch.h"

#include <map>

namespace llvmlsp {

static bool isOfAnotherTarget(StringRef intrinsic, const Subtarget &backend) {
  StringRef own = llvm::Triple::getArchTypePrefix(backend.triple().getArch());
  return intrinsic.split('.').second.split('.').first != own;
}

/// A search that finds nothing takes longest, so the commonest slips skip it.
static bool mayBeForLackOfFeature(const BackendError &error) {
  constexpr StringRef kSlips[] = {"mnemonic", "did you mean",
                                  "invalid operand for inline asm constraint"};
  return llvm::none_of(kSlips, [&](StringRef slip) {
    return StringRef(error.message).contains(slip);
  });
}

/// The register allocator names the code that it could not satisfy.
static std::optional<Range> constraintOf(const BackendError &error,
                                         StringRef constraints) {
  StringRef message = error.message;
  StringRef code = message.split("constraint '").second.split('\'').first;
  for (const Constraint &constraint : parseConstraints(constraints))
    if (llvm::is_contained(constraint.codes, code) &&
        (constraint.kind == Constraint::Output) == message.contains("output"))
      return constraint.range;
  return std::nullopt;
}

ProbeAnswer probe(const ProbeQuery &query, const Subtarget &backend) {
  ProbeAnswer result = {.unknownClobbers = findUnknownClobbers(query, backend)};
  auto conclude = [&](ProbeAnswer::Verdict verdict,
                      std::vector<BackendError> errors) {
    result.verdict = verdict;
    result.errors = std::move(errors);
    for (BackendError &error : result.errors)
      error.constraint = constraintOf(error, query.constraints);
    if (verdict == ProbeAnswer::Refused && !result.errors.empty())
      explainMnemonic(query, backend, result.errors.front());
    return result;
  };
  CompileResult compiled = tryCompiling(query.ir, query.target);
  if (compiled.compiles()) {
    if (query.wantsReading)
      result.reading = readAsm(query.ir, query.target);
    return result;
  }
  auto compilesIf = [&](Variation variation) {
    return tryCompiling(query.ir, query.target, variation).compiles();
  };
  if (query.kind == ProbeQuery::Op && (compiled.ending == Forked::OverLimit ||
                                       compilesIf(Variation::Optimised)))
    return result;
  if (query.kind == ProbeQuery::Op && compilesIf(Variation::Approximated))
    return conclude(ProbeAnswer::NeedsApproximation, compiled.errors);
  if (query.kind == ProbeQuery::Intrinsic &&
      isOfAnotherTarget(query.subject, backend))
    return conclude(ProbeAnswer::Refused, compiled.errors);

  std::vector<BackendError> errors = compiled.errors;
  // PTX has the same kinds of register on every chip.
  std::erase_if(errors, [&](const BackendError &error) {
    return mayBeForLackOfFeature(error) &&
           !(backend.triple().isNVPTX() &&
             constraintOf(error, query.constraints));
  });
  if (errors.empty() && !query.seeksRemedy) {
    errors = compiled.errors;
  } else if (errors.empty() && compiled.ending != Forked::OverLimit) {
    RemedySearch search(query, backend, compiled);
    if (std::optional<Remedy> remedy = search.run()) {
      result.remedy = *remedy;
      return conclude(ProbeAnswer::NeedsRemedy, compiled.errors);
    }
    errors = search.fewestErrors();
    result.hasSearchedInVain = true;
  }

  // An intrinsic may fail only for being alone, as one that needs a kernel
  // does.
  if (query.kind == ProbeQuery::Intrinsic ||
      !compilesIf(Variation::WithoutSubject))
    return result;
  return conclude(compiled.ending == Forked::OverLimit ? ProbeAnswer::OverLimit
                                                       : ProbeAnswer::Refused,
                  errors);
}

std::vector<ProbeAnswer> probeJointly(ArrayRef<ProbeQuery> queries,
                                      Backends &backends) {
  if (!compileJointly(queries))
    return {};
  std::vector<ProbeAnswer> answers(queries.size());
  std::map<std::pair<Target, StringRef>, std::vector<UnknownClobber>> clobbers;
  for (auto [query, answer, reading] :
       llvm::zip(queries, answers, readJointly(queries))) {
    auto [entry, isNew] =
        clobbers.try_emplace({query.target, query.constraints});
    if (isNew)
      entry->second =
          findUnknownClobbers(query, *backends.find(query.target.triple));
    answer.unknownClobbers = entry->second;
    answer.reading = reading;
  }
  return answers;
}

} // namespace llvmlsp
