#include "Platform/RunTool.h"
#include "Queries/Answers.h"
#include "Translate/ProjectTool.h"

namespace llvmlsp {

ToolVerdict answer(const ToolQuery &query, Toolchain &) {
  llvm::Expected<ToolOutput> output =
      runTool(query.tool, {"--allow-unregistered-dialect"},
              withoutLocations(query.text));
  if (!output)
    return {llvm::toString(output.takeError())};
  if (output->hasSucceeded)
    return {};
  ToolVerdict verdict = {"", errorsIn(output->err, query.text)};
  if (verdict.errors.empty())
    verdict.failure = "the project's tool '" + query.tool + "' failed: " +
                      StringRef(output->err).split('\n').first.str();
  return verdict;
}

} // namespace llvmlsp
