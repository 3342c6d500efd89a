#include "Rules/Witness.h"

namespace llvmlsp {

/// A call that may not return can be what ends a loop. Its bound is evidence
/// only if it is just one too large.
static bool mayEndEarlier(MemoryModel &memory, const LoopExtreme &extreme,
                          function_ref<bool(Evaluator &)> isFault) {
  for (auto [index, iteration] : llvm::enumerate(extreme)) {
    if (iteration.number == 0 ||
        !memory.safeguards.mayCutShort(iteration.header))
      continue;
    LoopExtreme previous = extreme;
    --previous[index].number;
    if (Evaluator evaluator(memory, previous); isFault(evaluator))
      return true;
  }
  return false;
}

std::optional<Witness> Witness::find(MemoryModel &memory, mlir::Operation *op,
                                     ArrayRef<mlir::Value> operands,
                                     bool triesLoops,
                                     function_ref<bool(Evaluator &)> isFault) {
  auto runsIn = [&](Evaluator &evaluator) {
    return evaluator.assumeReached(op) &&
           !memory.safeguards.mayStop(op, operands, evaluator);
  };
  if (isFault(memory.constants)) {
    auto evaluator = std::make_unique<Evaluator>(memory);
    return memory.loops.mostRunsOf(op) != 0 && runsIn(*evaluator)
               ? std::optional(Witness{{}, std::move(evaluator)})
               : std::nullopt;
  }
  if (!triesLoops)
    return std::nullopt;
  // `isFault` is called last for the case that is returned.
  for (LoopExtreme &extreme : memory.loops.extremesAround(op))
    if (auto evaluator = std::make_unique<Evaluator>(memory, extreme);
        isFault(*evaluator) && !mayEndEarlier(memory, extreme, isFault) &&
        isFault(*evaluator) && runsIn(*evaluator))
      return Witness{std::move(extreme), std::move(evaluator)};
  return std::nullopt;
}

StringRef Witness::subject() const {
  if (iterations.empty())
    return "this";
  return llvm::any_of(iterations, std::mem_fn(&Iteration::number))
             ? "in the loop's last iteration this"
             : "in the loop's first iteration this";
}

void Witness::noteLoops(BodyCheck &check, Finding &finding) const {
  for (const Iteration &iteration : llvm::reverse(iterations))
    finding.note(
        check.source.nameRange(check.memory.loops.opOf(iteration.header)),
        kLoopNote + ", in iteration " + Twine(iteration.number + 1));
}

} // namespace llvmlsp
