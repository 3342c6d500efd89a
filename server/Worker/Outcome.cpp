#include "Worker/Outcome.h"

#include "Base/Limits.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

std::string describe(const Death &death) {
  constexpr std::array kActors = {"the worker",
                                  "MLIR's parser",
                                  "a check",
                                  "MLIR's verifier",
                                  "a lowering pass",
                                  "the translator to LLVM IR",
                                  "LLVM"};
  StringRef actor = kActors[death.progress.stage];
  switch (death.cause) {
  case Death::Crash:
    return llvm::formatv("{0} crashes on this ({1})", actor,
                         StringRef(death.detail).split('\n').first);
  case Death::Timeout:
    // Without its last words, the stage is not known.
    if (!death.detail.empty())
      actor = "the toolchain";
    return llvm::formatv(
        "{0} hangs on this: it was stopped at the limit of {1} s", actor,
        death.budget.milliseconds / 1000);
  case Death::OutOfMemory:
    return llvm::formatv(
        "{0} needs more memory for this than the limit of {1} GiB", actor,
        death.budget.memoryBytes / (1024 * limits::kMebibyte));
  case Death::Killed:
    break;
  }
  return "the process working on this was lost (" + death.detail + ")";
}

} // namespace llvmlsp
