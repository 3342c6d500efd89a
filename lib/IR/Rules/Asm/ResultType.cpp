#include "Rules/Asm/Rules.h"

namespace llvmlsp {

bool checkResultType(RuleContext &context, const AsmStatement &statement) {
  size_t outputs = statement.outputCount();
  if (statement.resultFits(outputs))
    return true;

  std::string needed =
      outputs == 0   ? "no result: write '-> ()', or add an output such as '=r'"
      : outputs == 1 ? "one result that is not a struct"
                     : "an '!llvm.struct' of " + counted(outputs, "field");
  context.report(Code::AsmResultType, statement.resultTypeRange(),
                 "the constraints have " + counted(outputs, "direct output") +
                     ", so LLVM needs " + needed);
  return false;
}

} // namespace llvmlsp
