#include "Translate/Confirm.h"

#include "Queries/Answers.h"
#include "Queries/MakeReady.h"

namespace llvmlsp {

ConfirmationQuery::Answer answer(ConfirmationQuery query,
                                 Toolchain &toolchain) {
  TranslateQuery source = {
      std::move(query.slice),       std::move(query.settings),
      {.isAssembly = true},         "",
      query.definitions.front().op, {Plan::Preview, Plan::None, Plan::Verdict}};
  // A check judges the ops as they are written, so it needs neither the tool
  // nor linked files.
  source.settings.tool.clear();
  source.settings.link.clear();
  ConfirmationQuery::Answer cleared;
  withReadyModule(source, toolchain, [&](ReadyModule &ready) {
    cleared = clearSuspects(ready, query.definitions, source.settings.ptxas);
    return llvm::Error::success();
  });
  return cleared;
}

} // namespace llvmlsp
