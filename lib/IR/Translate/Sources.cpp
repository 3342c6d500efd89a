#include "Translate/Sources.h"

#include "Translate/Translation.h"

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
  for (Operation &op : lowered.module()->getRegion(0).getOps())
    if (const llvm::GlobalValue *global = translation.globalOf(&op))
      if (std::optional<Range> source = sourceOf(&op))
        sources.globals[global->getName()] = *source;
  for (const llvm::Function &function : *translation.module)
    for (const llvm::Instruction &instruction : llvm::instructions(function))
      if (auto source = sourceOf(translation.sourceMap.opOf(instruction)))
        sources.instructions[&instruction] = *source;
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
