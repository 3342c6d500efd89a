#include "Worker/Budget.h"

#include "Base/Limits.h"
#include "Messages/Queries.h"

namespace llvmlsp {

/// The size of input up to which the limits are as stated.
constexpr double kOrdinaryBytes = 8 * limits::kMebibyte;
/// How much denser than MLIR's text its bytecode and LLVM's formats may be.
constexpr size_t kDensity = 16;
/// How much longer optimising and compiling take than translating.
constexpr size_t kCompileCost = 20;

Budget Budget::forInput(uint64_t bytes) {
  double scale = std::max(1.0, static_cast<double>(bytes) / kOrdinaryBytes);
  return {static_cast<uint32_t>(scale * limits::kSliceSeconds * 1000),
          static_cast<uint64_t>(scale * limits::kSliceMemoryBytes)};
}

Budget budgetFor(const CheckQuery &query) {
  size_t bytes = query.slice.text.size();
  Budget budget = Budget::forInput(bytes);
  // The failure of a batch only leads to a closer look.
  if (query.slice.isBatch)
    budget.milliseconds =
        std::min<size_t>(budget.milliseconds, 500 + bytes / 512);
  return budget;
}

Budget budgetFor(const ConversionQuery &query) {
  return Budget::forInput(query.input.size() *
                          (query.toBytecode ? 1 : kDensity));
}

Budget budgetFor(const ImportQuery &query) {
  return Budget::forInput(query.bytes.size() * kDensity);
}

Budget budgetFor(const TranslateQuery &query) {
  size_t bytes = query.slice.text.size();
  Budget budget = Budget::forInput(bytes);
  // Outside a preview, a check has ruled out a hang, and a huge constant is
  // wanted in full.
  if (!query.isPreview)
    budget.milliseconds = 0;
  else if (query.output.isAssembly || query.output.optLevel)
    budget.milliseconds = Budget::forInput(bytes * kCompileCost).milliseconds;
  return budget;
}

} // namespace llvmlsp
