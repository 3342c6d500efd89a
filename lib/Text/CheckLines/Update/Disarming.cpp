#include "CheckLines/Update/Disarming.h"

#include "CheckLines/Update/Survey.h"

namespace llvmlsp {

static bool forbids(StringRef check, StringRef text, FileCheckOptions options) {
  options.allowsUnusedPrefixes = options.allowsEmptyInput = true;
  options.implicitCheckNots.clear();
  return !matchChecks(options, check, text).failures.empty();
}

std::map<size_t, size_t> findDisarmingChecks(const EditedTest &test,
                                             const EditedTest &original,
                                             const CheckedRun &run,
                                             const RunLineResult &result,
                                             Offset start) {
  StringRef text = test.text();
  std::vector<CheckDirective> checks =
      readChecksIn(text, rangeOfCheckFile(text, run.part), run.options);
  std::map<size_t, size_t> disarming;
  auto examine = [&](const CheckDirective &neighbour,
                     const CheckDirective &negative) {
    size_t index = test.lineAt(neighbour.prefix.begin);
    const EditedTest::Line &line = test.lines()[index];
    uint32_t forbidding =
        test.lines()[test.lineAt(negative.prefix.begin)].original;
    StringRef check = negative.range().in(text);
    // A check for an op, and then a `CHECK-NOT` for it, says that it comes
    // once.
    if (line.owner == kAbsent || forbidding == kAbsent ||
        !negative.variables.empty() ||
        (line.original != kAbsent &&
         forbids(check, original.lines()[line.original].text, run.options)))
      return;
    for (auto [pattern, matched] : result.matches)
      if (test.lineAt(pattern.begin - start) == index &&
          forbids(check, matched.in(result.output), run.options))
        disarming.try_emplace(index, forbidding);
  };
  auto isPositive = [](const CheckDirective &check) {
    return check.kind != CheckDirective::Not;
  };
  for (auto each = checks.begin(); each != checks.end(); ++each) {
    if (isPositive(*each))
      continue;
    if (auto before = std::find_if(std::reverse_iterator(each), checks.rend(),
                                   isPositive);
        before != checks.rend())
      examine(*before, *each);
    if (auto after = std::find_if(each, checks.end(), isPositive);
        after != checks.end())
      examine(*after, *each);
  }
  return disarming;
}

} // namespace llvmlsp
