#include "Codegen/Cohort.h"

#include "Asm/AsmShape.h"
#include "Asm/Assembler.h"
#include "Codegen/BackendDriver.h"
#include "Codegen/Child.h"
#include "Target/Remedy.h"

namespace llvmlsp {
namespace {

/// The assembler runs last, so to reach it is to get further.
size_t distanceLeft(ArrayRef<BackendError> errors) {
  return errors.front().line == 0 ? SIZE_MAX : errors.size();
}

/// The lines that the assembler has refused in some probes of one dialect.
struct RefusedLines {
  void add(const FailedProbe &failed) {
    probes.push_back(&failed);
    for (const BackendError &error : failed.result.errors)
      lines.push_back(error.sourceLine);
  }

  /// Returns the positions of the probes whose lines get the same errors
  /// `before` and `after`. A line that lacks its real error, for want of the
  /// lines around it, proves nothing.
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
  /// the assembler dies of one.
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
    // If it dies of the lines themselves, it can tell nothing.
    if (sent.empty())
      return std::vector<Positions>(remedies.size());
    sent.erase(sent.begin());
    return sent;
  }

  bool isIntel;
  std::vector<const FailedProbe *> probes = {};
  std::vector<StringRef> lines = {};
};

} // namespace

Cohort::Cohort(Members members, std::deque<Members> &strays)
    : remaining(std::move(members)), strays(strays) {
  for (const Member &member : remaining)
    member.result->fewestErrors = member.failed->result.errors;
}

Cohort::Outcome Cohort::attempt(const Remedy &remedy, AreAlike areAlike) {
  Target target = withRemedy(first().query->target, remedy);
  const auto &skipped = unaffected[target];
  std::vector<Trial> trials;
  for (const Member &member : remaining)
    if (!skipped.contains(member.failed))
      trials.push_back({member.failed->query->ir, &target});
  std::vector<TrialResult> results = runTrials(trials);

  ArrayRef<TrialResult> unread = results;
  auto outcomeFor = [&](const Member &member) {
    if (skipped.contains(member.failed))
      return FailsAlike;
    const TrialResult &result = unread.consume_front();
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

void Cohort::foresee(ArrayRef<Remedy> remedies) {
  std::array<RefusedLines, 2> byDialect = {{{false}, {true}}};
  for (const Member &member : remaining)
    if (const TrialResult &failure = member.failed->result;
        failure.isTextAtFault &&
        std::ranges::count(failure.errors, 0u, &BackendError::line) == 0)
      byDialect[AsmShape::of(member.failed->query->ir)->isIntel()].add(
          *member.failed);

  for (const RefusedLines &refused : byDialect)
    for (ArrayRef<Remedy> rest = remedies;
         !refused.probes.empty() && !rest.empty();) {
      for (ArrayRef<uint32_t> positions : refused.tryEach(rest)) {
        auto &probes =
            unaffected[withRemedy(first().query->target, rest.consume_front())];
        for (uint32_t position : positions)
          probes.insert(refused.probes[position]);
      }
      // The assembler has died of the next one, so the backend must try it.
      rest = rest.drop_front(!rest.empty());
    }
}

} // namespace llvmlsp
