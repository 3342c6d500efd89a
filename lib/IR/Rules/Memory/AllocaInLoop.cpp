#include "Rules/BodyCheck.h"

#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

/// Returns an op by which one iteration may hand the pointer to the next, or
/// null.
static Operation *keeperOf(MemoryModel &memory, LLVM::AllocaOp slot) {
  const Footprint *footprint =
      memory.footprints.of(*memory.places.of(slot).front().object);
  if (!footprint)
    return slot;
  if (!footprint->leaks.empty())
    return footprint->leaks.front();
  for (const Trace::Step &step : memory.tracer.trace(slot, {}).steps)
    if (step.kind != PointerStep::Derive ||
        step.op->hasTrait<OpTrait::IsTerminator>())
      return step.op;
  return nullptr;
}

/// Returns the entry block of the function or, since each thread needs a slot
/// of its own, of a region that may run in parallel.
static Block &entryAround(Operation *op) {
  while (isa<RegionBranchOpInterface>(op->getParentOp()) &&
         !op->getParentOp()->hasTrait<OpTrait::HasParallelRegion>())
    op = op->getParentOp();
  return op->getParentRegion()->front();
}

/// Returns the edits that move the `alloca` to the entry block, or none if that
/// would be wrong.
static std::vector<TextEdit> hoist(BodyCheck &check, LLVM::AllocaOp slot) {
  const Source &source = check.source;
  OpSyntax syntax = source.syntaxOf(slot);
  std::optional<int64_t> count = check.memory.constants.of(slot.getArraySize());
  Block &entry = entryAround(slot);
  Operation *place = entry.findAncestorOpInBlock(*slot);
  place = place ? place : &entry.back();
  if (!syntax || !count || !source.isWritten(place))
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
  return moveBefore(source, slot, place, constant + text);
}

void checkAllocaInLoop(BodyCheck &check, Operation *op) {
  auto slot = dyn_cast<LLVM::AllocaOp>(op);
  if (!slot || slot->use_empty() || !check.memory.lifetimes.pilesUp(slot))
    return;
  // Every stack holds this much, even a CUDA thread's.
  constexpr int64_t kLeastStackBytes = 1024;
  MemoryModel &memory = check.memory;
  std::optional<int64_t> runs = memory.loops.mostRunsOf(slot),
                         size = memory.places.of(slot).front().object->size;
  if (runs && size && (runs <= 1 || size < kLeastStackBytes / *runs))
    return;
  Operation *keeper = keeperOf(memory, slot);
  Finding &finding = check.context.report(
      Code::AllocaInLoop, check.source.nameRange(slot),
      Twine("this takes more of the stack in each iteration of its loop, until "
            "that overflows; ") +
          (keeper ? "unless a later iteration uses the pointer, " : "") +
          "move it to the entry block, or put 'llvm.intr.stacksave' and "
          "'llvm.intr.stackrestore' around it");
  if (keeper)
    finding.note(check.source.nameRange(keeper),
                 "this may keep the pointer for a later iteration");
  else if (std::vector<TextEdit> edits = hoist(check, slot); !edits.empty())
    finding.offer("Move it to the entry block", std::move(edits));
}

} // namespace llvmlsp
