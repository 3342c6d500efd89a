#include "CheckLines/Update/Trial.h"

#include "CheckLines/Update/Survey.h"

namespace llvmlsp {

std::map<size_t, std::string> findUnmetChecks(const EditedTest &test,
                                              const CheckedRun &run,
                                              StringRef output) {
  FileCheckOptions options = run.options;
  options.allowsUnusedPrefixes = true;
  std::string text = test.text();
  Range file = rangeOfCheckFile(text, run.part);
  std::vector<CheckDirective> checks = readChecksIn(text, file, options);
  std::map<size_t, std::string> unmet;
  auto blank = [&](const CheckDirective &check, const Finding &failure) {
    unmet.try_emplace(test.lineAt(check.prefix.begin), failure.message);
    text.replace(check.prefix.begin, check.range().size(), check.range().size(),
                 ' ');
  };

  // FileCheck gives up at a label that fails, so it is asked again without the
  // checks that are known to be unmet.
  while (unmet.size() < checks.size()) {
    std::vector<Finding> failures =
        matchChecks(options, file.in(text), output).failures;
    size_t known = unmet.size();
    for (const Finding &failure : failures) {
      if (failure.range.empty())
        continue;
      auto failing =
          llvm::partition_point(checks, [&](const CheckDirective &check) {
            return check.pattern.end < failure.range.begin + file.begin;
          });
      for (auto check = failing;
           check != checks.end() &&
           (check == failing || check->kind != CheckDirective::Label);
           ++check)
        blank(*check, failure);
    }
    if (failures.empty())
      break;
    // A failure that belongs to no check, as one of `--implicit-check-not`
    // does, leaves all of them in doubt.
    if (unmet.size() == known)
      for (const CheckDirective &check : checks)
        blank(check, failures.front());
  }
  return unmet;
}

} // namespace llvmlsp
