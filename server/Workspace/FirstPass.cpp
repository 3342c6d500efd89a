#include "Workspace/FirstPass.h"

#include "Base/Limits.h"
#include "Base/Search.h"
#include "Document/Parts.h"

namespace llvmlsp {

/// For a smaller text, a fork would cost more than it gains.
constexpr size_t kLeastBytesForFork = limits::kMebibyte;

bool FirstPass::suits(StringRef text) {
  return !text.empty() && text.size() <= limits::kDocumentBytes &&
         findWord(text, "// -----") == StringRef::npos &&
         !runsSplitFile(text) && !hasConsoleMessages(text);
}

FirstPass::FirstPass(Engine &engine, const Settings &settings, StringRef text,
                     std::optional<Wish> wish,
                     std::function<void(std::optional<Report>)> ended) {
  auto end = [this, ended = std::move(ended)](Report *report) {
    hasEnded = true;
    timer = {};
    ended(report && report->verdict == Report::Sound
              ? std::optional(std::move(*report))
              : std::nullopt);
  };
  bool isLarge = text.size() >= kLeastBytesForFork;
  if (!wish) {
    Plan plan = {Plan::Check, isLarge ? Plan::Beside : Plan::Repairing,
                 Plan::Verdict};
    ticket = engine.ask(
        CheckQuery{Slice::whole(text.str()), settings, plan}, Priority::Normal,
        [end](Outcome<Report> outcome) { end(std::get_if<Report>(&outcome)); });
    return;
  }

  TranslateQuery query = {Slice::whole(text.str()), settings, wish->output,
                          wish->fileName};
  query.plan.rules = Plan::Beside;
  query.mayReadFiles = wish->output.isAssembly;
  ticket = engine.ask(
      query, Priority::Interactive, [this, end](Outcome<Translated> outcome) {
        auto *answer =
            std::get_if<Translated>(&translation.emplace(std::move(outcome)));
        end(answer ? &answer->report : nullptr);
      });
  // A translation has no time limit, so only a check can tell that it hangs.
  timer = engine.pool.defer(
      [this] { isOverdue = true; },
      std::chrono::milliseconds(budgetForVerdict(text.size()).milliseconds));
}

} // namespace llvmlsp
