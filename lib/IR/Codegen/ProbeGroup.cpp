#include "Codegen/ProbeGroup.h"

#include "Asm/AsmShape.h"
#include "Asm/Assembler.h"
#include "Codegen/BackendDriver.h"
#include "Codegen/Child.h"
#include "Target/Remedy.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace llvmlsp {
namespace {

/// The assembler runs last, so an attempt that reaches it has got further.
size_t distanceLeft(ArrayRef<BackendError> errors) {
  return errors.front().line == 0 ? SIZE_MAX : errors.size();
}

/// The lines that the assembler has refused in some probes of one dialect.
struct RefusedLines {
  RefusedLines(ArrayRef<const FailedProbe *> probes, bool isIntel)
      : probes(probes), isIntel(isIntel) {
    for (const FailedProbe *failed : probes)
      for (const BackendError &error : failed->result.errors)
        lines.emplace_back(error.sourceLine);
  }

  /// Returns the positions of the probes whose lines get the same errors
  /// `before` and `after`. A line that lacks its real error, without the lines
  /// around it, proves nothing.
  std::vector<uint32_t> unchanged(ArrayRef<std::string> before,
                                  ArrayRef<std::string> after) const {
    std::vector<uint32_t> found;
    size_t line = 0;
    for (auto [position, failed] : llvm::enumerate(probes)) {
      bool isSame = true;
      for (const BackendError &error : failed->result.errors) {
        isSame &= before[line] == after[line] &&
                  StringRef(before[line]).contains(error.message);
        ++line;
      }
      if (isSame)
        found.push_back(position);
    }
    return found;
  }

  /// Returns the answers of `unchanged` for the remedies, in their order, until
  /// one crashes the assembler.
  std::vector<std::vector<uint32_t>> tryEach(ArrayRef<Remedy> remedies) const {
    using Positions = std::vector<uint32_t>;
    auto work = [&](function_ref<void(const Positions &)> send) {
      const Target &target = probes.front()->query->target;
      BackendDriver driver = llvm::cantFail(BackendDriver::create(target));
      auto errorsWith = [&](const Target &other) {
        return errorsOnLines(driver.machine(), other, lines, isIntel);
      };
      std::vector<std::string> before = errorsWith(target);
      send({});
      for (const Remedy &remedy : remedies)
        send(unchanged(before, errorsWith(withRemedy(target, remedy))));
    };
    std::vector<Positions> sent = runInChild<Positions>(work).messages;
    // If the lines themselves crash the assembler, it can tell nothing.
    if (sent.empty())
      return std::vector<Positions>(remedies.size());
    sent.erase(sent.begin());
    return sent;
  }

  ArrayRef<const FailedProbe *> probes;
  bool isIntel;
  std::vector<StringRef> lines;
};

} // namespace

ProbeGroup::ProbeGroup(Members members, std::deque<Members> &strays)
    : remaining(std::move(members)), strays(strays) {
  for (const Member &member : remaining)
    member.result->fewestErrors = member.failed->result.errors;
}

ProbeGroup::Outcome ProbeGroup::attempt(const Remedy &remedy,
                                        AreAlike areAlike) {
  Target target = withRemedy(first().query->target, remedy);
  compile(target, llvm::map_to_vector(remaining, std::mem_fn(&Member::failed)));
  const auto &results = known[target];
  auto outcomeFor = [&](const Member &member) {
    const TrialResult &result = *results.at(member.failed);
    if (result.compiles())
      return Compiles;
    if (distanceLeft(result.errors) < distanceLeft(member.result->fewestErrors))
      member.result->fewestErrors = result.errors;
    return areAlike(result.errors.front().message,
                    member.failed->result.errors.front().message)
               ? FailsAlike
               : FailsOtherwise;
  };
  std::map<Outcome, Members> byOutcome;
  std::optional<Outcome> ofFirst;
  for (const Member &member : remaining) {
    Outcome outcome = outcomeFor(member);
    ofFirst = ofFirst.value_or(outcome);
    byOutcome[outcome].push_back(member);
  }
  for (auto &[outcome, members] : byOutcome)
    (outcome == ofFirst ? remaining : strays.emplace_back()) =
        std::move(members);
  return *ofFirst;
}

void ProbeGroup::compile(ArrayRef<Target> targets,
                         ArrayRef<const FailedProbe *> probes) {
  std::vector<Trial> trials;
  std::vector<const FailedProbe *> asked;
  for (const Target &target : targets)
    for (const FailedProbe *failed : probes)
      if (!known[target].contains(failed)) {
        trials.push_back({failed->query->ir, &target});
        asked.push_back(failed);
      }
  for (auto [trial, failed, result] :
       llvm::zip(trials, asked, runTrials(trials)))
    known[*trial.target][failed] = &compiled.emplace_back(std::move(result));
}

void ProbeGroup::foresee(ArrayRef<Remedy> remedies) {
  std::array<std::vector<const FailedProbe *>, 2> refusedLines;
  // These fail without ending the process, so one child can try every remedy.
  std::vector<const FailedProbe *> refusedOperands;
  for (const Member &member : remaining) {
    const TrialResult &failure = member.failed->result;
    std::optional<AsmShape> shape = AsmShape::of(member.failed->query->ir);
    if (failure.isTextAtFault &&
        std::ranges::count(failure.errors, 0u, &BackendError::line) == 0)
      refusedLines[shape->isIntel()].push_back(member.failed);
    else if (shape && failure.ending == Forked::Finished)
      refusedOperands.push_back(member.failed);
  }
  for (bool isIntel : {false, true})
    if (!refusedLines[isIntel].empty())
      foreseeWithAssembler(remedies, refusedLines[isIntel], isIntel);
  compile(llvm::map_to_vector(remedies,
                              [&](const Remedy &remedy) {
                                return withRemedy(first().query->target,
                                                  remedy);
                              }),
          refusedOperands);
}

void ProbeGroup::foreseeWithAssembler(ArrayRef<Remedy> remedies,
                                      ArrayRef<const FailedProbe *> probes,
                                      bool isIntel) {
  RefusedLines refused(probes, isIntel);
  while (!remedies.empty()) {
    for (ArrayRef<uint32_t> positions : refused.tryEach(remedies)) {
      auto &results =
          known[withRemedy(first().query->target, remedies.consume_front())];
      for (uint32_t position : positions)
        results[probes[position]] = &probes[position]->result;
    }
    // The next remedy has crashed the assembler, so the backend must try it.
    remedies = remedies.drop_front(!remedies.empty());
  }
}

} // namespace llvmlsp
