#include "Messages/Death.h"

#include "Base/Limits.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

/// The size of input up to which the limits are as stated.
constexpr double kOrdinaryBytes = 8 * limits::kMebibyte;

Budget Budget::forInput(uint64_t bytes) {
  double scale = std::max(1.0, static_cast<double>(bytes) / kOrdinaryBytes);
  return {static_cast<uint32_t>(scale * limits::kSliceSeconds * 1000),
          static_cast<uint64_t>(scale * limits::kSliceMemoryBytes)};
}

std::string describe(const Death &death) {
  constexpr std::array kActors = {"the worker",
                                  "MLIR's parser",
                                  "a check",
                                  "MLIR's verifier",
                                  "a lowering pass",
                                  "the translator to LLVM IR",
                                  "LLVM"};
  std::string actor =
      death.progress.rule
          ? ("our rule '" + spellingOf(*death.progress.rule) + "'").str()
          : kActors[death.progress.stage];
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
