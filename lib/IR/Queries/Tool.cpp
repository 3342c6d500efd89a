#include "Queries/Answers.h"
#include "Syntax/Lexer.h"
#include "Translate/ProjectTool.h"

namespace llvmlsp {

ToolVerdict answer(const ToolQuery &query, Toolchain &) {
  llvm::Expected<ProgramResult> output =
      runTool(query.tool, {"--allow-unregistered-dialect"},
              withoutLocations(query.text));
  if (!output)
    return {llvm::toString(output.takeError())};
  if (output->ending == ProgramResult::Succeeded)
    return {};
  ToolVerdict verdict = {"", errorsIn(output->err, query.text, kStdin,
                                      Lexer(query.text).nextCode().range())};
  if (verdict.errors.empty())
    verdict.failure = output->failure;
  return verdict;
}

} // namespace llvmlsp
