#include "Workspace/TestUpdate.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

TestResult updateOf(Outcome<TestResult> outcome) {
  if (const auto *death = std::get_if<Death>(&outcome))
    return {.lines = {},
            .remarks = {{{}, "no check is updated: " + describe(*death)}}};
  return std::move(std::get<TestResult>(outcome));
}

std::string toolsOf(const TestResult &result) {
  SmallVector<StringRef> tools;
  for (const RunLineResult &line : result.lines)
    for (const std::string &tool : line.tools)
      if (line.fileCheck && !llvm::is_contained(tools, tool))
        tools.push_back(tool);
  return llvm::join(tools, " and ");
}

} // namespace llvmlsp
