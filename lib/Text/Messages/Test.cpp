#include "Messages/Test.h"

namespace llvmlsp {

RunLineResult::Verdict TestResult::verdict() const {
  auto has = [&](RunLineResult::Verdict wanted) {
    return std::ranges::count(lines, wanted, &RunLineResult::verdict) > 0;
  };
  if (has(RunLineResult::Failed))
    return mustFail ? RunLineResult::Passed : RunLineResult::Failed;
  if (lines.empty() || has(RunLineResult::Skipped))
    return RunLineResult::Skipped;
  return mustFail ? RunLineResult::Failed : RunLineResult::Passed;
}

} // namespace llvmlsp
