#include "Rules/Witness.h"

namespace llvmlsp {

std::optional<Witness> Witness::find(MemoryModel &memory, mlir::Operation *op,
                                     bool triesLoops,
                                     function_ref<bool(Evaluator &)> isFault) {
  if (isFault(memory.constants)) {
    auto evaluator = std::make_unique<Evaluator>(memory);
    return evaluator->assumeReached(op) && memory.loops.mostRunsOf(op) != 0
               ? std::optional(Witness{{}, std::move(evaluator)})
               : std::nullopt;
  }
  if (triesLoops)
    for (LoopExtreme &extreme : memory.loops.extremesAround(op))
      if (auto evaluator = std::make_unique<Evaluator>(memory, extreme);
          isFault(*evaluator) && evaluator->assumeReached(op))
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
