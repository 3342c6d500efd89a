#include "Codegen/Probe.h"

#include "Asm/Constraints.h"
#include "Base/UpstreamMessages.h"
#include "Codegen/AsmExpansion.h"
#include "Codegen/Clobbers.h"
#include "Codegen/Mnemonics.h"
#include "Codegen/PtxProbes.h"
#include "Codegen/RemedySearch.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace llvmlsp {
namespace {

bool isOfAnotherTarget(StringRef intrinsic, const Subtarget &backend) {
  StringRef own = llvm::Triple::getArchTypePrefix(backend.triple().getArch());
  return intrinsic.split('.').second.split('.').first != own;
}

/// The register allocator names the code that it could not satisfy.
std::optional<Range> constraintOf(const BackendError &error,
                                  StringRef constraints) {
  auto [code, isOutput] = upstream::constraintNamedIn(error.message);
  for (const Constraint &constraint : parseConstraints(constraints))
    if (llvm::is_contained(constraint.codes, code) &&
        (constraint.kind == Constraint::Output) == isOutput)
      return constraint.range;
  return std::nullopt;
}

/// Returns the errors that no CPU or feature can correct. A search that finds
/// nothing takes longest, so the commonest typos skip it.
std::vector<BackendError> slipsOf(const FailedProbe &failed) {
  std::vector<BackendError> slips;
  for (const BackendError &error : failed.result.errors)
    if (upstream::unknownMnemonicIn(error.message) || error.undefinedSymbol ||
        upstream::isAboutUnsuitableOperand(error.message) ||
        upstream::isAboutOperandModifier(error.message) ||
        // PTX has the same kinds of register on every chip.
        (failed.backend->triple().isNVPTX() &&
         constraintOf(error, failed.query->constraints)))
      slips.push_back(error);
  return slips;
}

class Prober {
public:
  Prober(ArrayRef<ProbeQuery> queries, Backends &backends)
      : queries(queries), backends(backends), answers(queries.size()) {}

  std::vector<ProbeAnswer> run() && {
    compileAll();
    std::erase_if(failures, [&](const FailedProbe &each) {
      return settleWithoutSearch(each);
    });
    blameSubjects();
    settleBySearch();

    for (auto [query, answer] : llvm::zip(queries, answers))
      for (BackendError &error : answer.errors)
        error.constraint = constraintOf(error, query.constraints);
    suggestMnemonics(queries, answers);
    judgeWithPtxas(queries, answers);
    findUnknownClobbers(queries, answers, backends);
    return std::move(answers);
  }

private:
  static Trial trialOf(const ProbeQuery &query, Variation variation) {
    return {query.ir, &query.target, variation};
  }
  ProbeAnswer &answerTo(const ProbeQuery &query) {
    return answers[&query - queries.data()];
  }

  void compileAll() {
    bool isAlone = queries.size() == 1;
    std::vector<TrialResult> results =
        runTrials(llvm::map_to_vector(queries, [&](const ProbeQuery &query) {
          return trialOf(query,
                         isAlone ? Variation::None : Variation::Unoptimised);
        }));
    SmallVector<Trial> toRead;
    SmallVector<ProbeAnswer *> readers;
    for (auto [query, answer, result] : llvm::zip(queries, answers, results)) {
      if (!result.compiles() && (isAlone || query.kind == ProbeQuery::Asm)) {
        failures.push_back(
            {&query, backends.find(query.target.triple), std::move(result)});
      } else if (!result.compiles()) {
        answer.verdict = ProbeAnswer::Deferred;
      } else if (query.wantsReading) {
        toRead.push_back(trialOf(query, Variation::None));
        readers.push_back(&answer);
      }
    }
    for (auto [answer, reading] : llvm::zip(readers, readAsm(toRead)))
      answer->reading = reading;
  }

  /// Returns whether the failure has its answer.
  bool settleWithoutSearch(const FailedProbe &failed) {
    const ProbeQuery &query = *failed.query;
    auto compilesIf = [&](Variation variation) {
      return runTrials(trialOf(query, variation)).front().compiles();
    };
    auto conclude = [&](ProbeAnswer::Verdict verdict) {
      answerTo(query) = {verdict, failed.result.errors};
      return true;
    };
    if (query.kind == ProbeQuery::Intrinsic)
      return isOfAnotherTarget(query.subject, *failed.backend) &&
             conclude(ProbeAnswer::Refused);
    return query.kind == ProbeQuery::Op &&
           (failed.result.ending == Forked::OverLimit ||
            compilesIf(Variation::Optimised) ||
            (compilesIf(Variation::Approximated) &&
             conclude(ProbeAnswer::NeedsApproximation)));
  }

  /// Finds the probes that fail even without what they ask about.
  void blameSubjects() {
    SmallVector<Trial> trials;
    SmallVector<FailedProbe *> inDoubt;
    for (FailedProbe &failed : failures)
      if (!failed.result.isTextAtFault) {
        trials.push_back(trialOf(*failed.query, Variation::WithoutSubject));
        inDoubt.push_back(&failed);
      }
    for (auto [failed, result] : llvm::zip(inDoubt, runTrials(trials)))
      failed->isSubjectAtFault = result.compiles();
  }

  void settleBySearch() {
    std::vector<FailedProbe> searched;
    for (FailedProbe &failed : failures)
      if (std::vector<BackendError> slips = slipsOf(failed); !slips.empty())
        refuse(failed, std::move(slips));
      else if (failed.result.ending == Forked::OverLimit)
        refuse(failed, {});
      else
        searched.push_back(std::move(failed));

    for (auto [failed, found] : llvm::zip(searched, searchRemedies(searched))) {
      ProbeAnswer &answer = answerTo(*failed.query);
      answer.hasSearchedInVain = found.wasSlowAndInVain;
      if (found.remedy)
        answer = {ProbeAnswer::NeedsRemedy, failed.result.errors,
                  *found.remedy};
      else
        refuse(failed, std::move(found.fewestErrors));
    }
  }

  void refuse(const FailedProbe &failed, std::vector<BackendError> errors) {
    // An intrinsic may fail only for being alone, as one that needs a kernel
    // does.
    if (failed.query->kind == ProbeQuery::Intrinsic || !failed.isSubjectAtFault)
      return;
    ProbeAnswer &answer = answerTo(*failed.query);
    answer.verdict = failed.result.ending == Forked::OverLimit
                         ? ProbeAnswer::OverLimit
                         : ProbeAnswer::Refused;
    answer.errors = std::move(errors);
  }

  ArrayRef<ProbeQuery> queries;
  Backends &backends;
  std::vector<ProbeAnswer> answers;
  /// The probes that have failed, and have no answer yet.
  std::vector<FailedProbe> failures;
};

} // namespace

std::vector<ProbeAnswer> probe(ArrayRef<ProbeQuery> queries,
                               Backends &backends) {
  return Prober(queries, backends).run();
}

} // namespace llvmlsp
