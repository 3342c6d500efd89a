#include "Worker/Budget.h"

#include "Base/Limits.h"
#include "Messages/Queries.h"

namespace llvmlsp {

/// How much denser than MLIR's text its bytecode and LLVM's formats may be.
constexpr size_t kDensity = 16;
/// How much longer optimising and compiling take than translating.
constexpr size_t kCompileCost = 20;
/// How often an update of checks may have to follow and match a test.
constexpr size_t kUpdateCost = 12;
/// The most bytes that a run keeps for each of the program's.
constexpr size_t kRunMemoryCost = 8;

Budget budgetForVerdict(size_t bytes) {
  Budget budget = Budget::forInput(bytes);
  budget.milliseconds =
      std::min<size_t>(budget.milliseconds, 500 + bytes / 512);
  return budget;
}

Budget budgetFor(const CheckQuery &query) {
  size_t bytes = query.slice.text.size();
  return query.plan.detail == Plan::Verdict ? budgetForVerdict(bytes)
                                            : Budget::forInput(bytes);
}

Budget budgetFor(const ConversionQuery &query) {
  return Budget::forInput(query.input.size() *
                          (query.toBytecode ? 1 : kDensity));
}

Budget budgetFor(const ImportQuery &query) {
  return Budget::forInput(query.bytes.size() * kDensity);
}

Budget budgetFor(const LibraryQuery &query) {
  return Budget::forInput(
      std::min<size_t>(query.stamp.bytes, limits::kDocumentBytes) * kDensity);
}

Budget budgetFor(const RunQuery &query) {
  // The program's own time is limited by its steps, in a process of its own.
  Budget budget = budgetFor(query.source);
  budget.memoryBytes += limits::kRunMemoryBytes * kRunMemoryCost;
  budget.isWaitedFor = true;
  return budget;
}

Budget budgetFor(const TestQuery &query) {
  // Each tool has this budget to itself, in a process of its own.
  Budget budget = Budget::forInput(query.text.size());
  if (query.purpose == TestQuery::Update)
    budget.milliseconds *= kUpdateCost;
  budget.isWaitedFor = true;
  return budget;
}

Budget budgetFor(const TranslateQuery &query) {
  size_t bytes = query.slice.text.size();
  Budget budget = Budget::forInput(bytes);
  // Outside a preview, a check has ruled out a hang, and a huge constant is
  // wanted in full.
  if (query.plan.goal == Plan::Output)
    budget.milliseconds = 0;
  else if (query.output.isAssembly || query.output.optLevel)
    budget.milliseconds = Budget::forInput(bytes * kCompileCost).milliseconds;
  return budget;
}

} // namespace llvmlsp
