#include "Rules/Memory/Rules.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

/// Whether one round can hand the pointer to the next.
static bool mayBeKept(MemoryModel &memory, LLVM::AllocaOp slot) {
  Trace trace = memory.tracer.trace(slot, {});
  return (trace.doubts & effect::kMayWrite) ||
         llvm::any_of(trace.steps,
                      [](const Trace::Step &step) {
                        return step.kind != PointerStep::Derive ||
                               step.op->hasTrait<OpTrait::IsTerminator>();
                      }) ||
         llvm::any_of(trace.uses,
                      [](const Trace::Use &use) { return use.keepers != 0; });
}

/// Moves it to the entry block. Empty if that would be wrong.
static std::vector<TextEdit> hoist(BodyCheck &check, LLVM::AllocaOp slot) {
  const Source &source = check.source;
  OpSyntax syntax = source.syntaxOf(slot);
  std::optional<int64_t> count = check.memory.constants.of(slot.getArraySize());
  Block &entry = check.memory.function.getFunctionBody().front();
  Operation *place = entry.findAncestorOpInBlock(*slot);
  place = place ? place : &entry.back();
  if (!syntax || !count || !source.isWritten(place) ||
      mayBeKept(check.memory, slot))
    return {};
  // Another region may have a value of the same name.
  if (slot->getParentRegion() != entry.getParent() &&
      source.fullRange(check.memory.function)
              .in(source.text())
              .count(syntax.results().front().text() + " =") > 1)
    return {};

  Range whole = source.fullRange(slot);
  std::string text = whole.in(source.text()).str();
  std::string constant;
  if (!check.memory.order.dominance.properlyDominates(slot.getArraySize(),
                                                      place)) {
    std::string name = check.names.take("count");
    constant =
        insertBefore(source, place,
                     llvm::formatv("{0} = llvm.mlir.constant({1} : {2}) : {2}",
                                   name, *count, slot.getArraySize().getType()))
            .text;
    text = applyEdits(
        text, {{source.operandRange(slot, 0).shifted(-whole.begin), name}});
  }
  return {insertBefore(source, place, constant + text), removeOp(source, slot)};
}

void checkAllocaInLoop(BodyCheck &check, Operation *op) {
  auto slot = dyn_cast<LLVM::AllocaOp>(op);
  if (!slot || slot->use_empty() || !check.memory.lifetimes.pilesUp(slot))
    return;
  Finding &finding = check.context.report(
      Code::AllocaInLoop, check.source.nameRange(slot),
      "this takes more of the stack in each round of its loop, until that "
      "overflows; move it to the entry block, or put 'llvm.intr.stacksave' and "
      "'llvm.intr.stackrestore' around it");
  if (std::vector<TextEdit> edits = hoist(check, slot); !edits.empty())
    finding.offer("Move it to the entry block", std::move(edits));
}

} // namespace llvmlsp
