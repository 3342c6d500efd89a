#include "Translate/Sources.h"

#include "Translate/Translation.h"

#include "mlir/Dialect/OpenMP/OpenMPInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

namespace llvmlsp {

using namespace mlir;

static Range ownText(const ParsedSlice &parsed, Operation *op) {
  Range range = parsed.fullRange(op);
  for (Region &region : op->getRegions())
    for (Operation &inner : region.getOps())
      if (parsed.isWritten(&inner)) {
        StringRef header =
            parsed.text().take_front(parsed.fullRange(&inner).begin);
        return {range.begin, static_cast<Offset>(header.rtrim().size())};
      }
  return range;
}

/// Returns the op of whose region the translator has made this function, or
/// null.
static Operation *outlinedOpOf(const llvm::Function &function,
                               const Translation &translation) {
  Operation *outermost = nullptr;
  for (const llvm::Instruction &instruction : llvm::instructions(function)) {
    Operation *op = translation.sourceMap.opOf(instruction);
    // What only joins regions up belongs to the outermost op around it.
    if (op && op->getNumRegions() > 0)
      outermost = op;
    else if (auto holder =
                 op ? op->getParentOfType<omp::OutlineableOpenMPOpInterface>()
                    : nullptr)
      return holder;
  }
  return outermost;
}

bool isUntraced(Operation *op) {
  return llvm::is_contained({"omp", "acc"},
                            op->getName().getDialectNamespace());
}

Sources findSources(const ParsedSlice &parsed, const Translation &translation) {
  const Lowered &lowered = translation.lowered;
  auto sourceOf = [&](Operation *op) -> std::optional<Range> {
    Operation *written = op ? lowered.originOf(op) : nullptr;
    if (!written || !parsed.isWritten(written))
      return std::nullopt;
    Range range = ownText(parsed, written);
    bool isSubject =
        parsed.slice.segmentAt(range.begin).role == Segment::Subject;
    return isSubject ? std::optional(range) : std::nullopt;
  };

  Sources sources;
  auto noteOutlined = [&](const llvm::GlobalValue &function, Operation *op) {
    std::optional<Range> source = sourceOf(op);
    Operation *owner = source ? lowered.originOf(op) : nullptr;
    while (owner && !isa<FunctionOpInterface>(owner))
      owner = owner->getParentOp();
    if (StringRef from =
            owner ? cast<FunctionOpInterface>(owner).getName() : "";
        owner && from != function.getName())
      sources.outlined[function.getName()] = {from.str(), *source};
  };
  for (Operation &op : lowered.module()->getRegion(0).getOps())
    if (const llvm::GlobalValue *global = translation.globalOf(&op))
      if (std::optional<Range> source = sourceOf(&op)) {
        sources.globals[global->getName()] = *source;
        // Lowering outlines too, as it does `async.execute`.
        if (isa<llvm::Function>(global) &&
            !isa<FunctionOpInterface>(lowered.originOf(&op)))
          noteOutlined(*global, &op);
      }
  for (const llvm::Function &function : *translation.module)
    if (!sources.globals.contains(function.getName()))
      noteOutlined(function, outlinedOpOf(function, translation));
  for (const llvm::Function &function : *translation.module)
    for (const llvm::Instruction &instruction : llvm::instructions(function))
      if (auto source = sourceOf(translation.sourceMap.opOf(instruction)))
        sources.instructions[&instruction] = *source;
  lowered.module()->walk([&](Operation *op) {
    if (auto source = isUntraced(op) ? sourceOf(op) : std::nullopt)
      sources.untraced.push_back(*source);
  });
  for (const AsmParserState *state : parsed.states())
    for (const auto &block : state->getBlockDefs())
      for (auto [index, argument] : llvm::enumerate(block.arguments))
        if (Value value =
                lowered.counterpartOf(block.block->getArgument(index)))
          if (const auto *phi = dyn_cast_or_null<llvm::PHINode>(
                  translation.sourceMap.valueOf(value));
              phi && argument.loc.isValid())
            sources.instructions[phi] = parsed.toRange(argument.loc);
  return sources;
}

} // namespace llvmlsp
