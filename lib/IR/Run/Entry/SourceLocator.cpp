#include "Run/Entry/SourceLocator.h"

#include "Translate/ReadyModule.h"
#include "Translate/Translation.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace llvmlsp::run {

using namespace llvm;

std::optional<Range>
SourceLocator::rangeOfArgument(const Argument &argument) const {
  std::optional<Range> function = rangeOf(argument.getParent());
  const Translation &translation = ready.translation;
  if (auto written = dyn_cast_or_null<mlir::FunctionOpInterface>(
          function ? ready.parsed.opAt(function->begin) : nullptr);
      written && !written.isExternal())
    for (mlir::BlockArgument each : written.getArguments())
      if (translation.sourceMap.valueOf(
              translation.lowered.counterpartOf(each)) == &argument)
        return ready.parsed.argumentRange(each);
  return function;
}

std::optional<Range> SourceLocator::rangeOf(const Value *place) const {
  if (!place)
    return std::nullopt;
  const Sources &sources = ready.sources;
  if (const auto *argument = dyn_cast<Argument>(place))
    return rangeOfArgument(*argument);
  if (const auto *block = dyn_cast<BasicBlock>(place))
    return rangeOf(&block->front());
  if (const auto *instruction = dyn_cast<Instruction>(place)) {
    auto own = sources.instructions.find(instruction);
    return own == sources.instructions.end()
               ? rangeOf(instruction->getFunction())
               : own->second;
  }
  auto global = sources.globals.find(place->getName());
  return global == sources.globals.end() ? std::nullopt
                                         : std::optional(global->second);
}

bool SourceLocator::isOnTensors(const Value *place) const {
  std::optional<Range> range = rangeOf(place);
  mlir::Operation *op = range ? ready.parsed.opAt(range->begin) : nullptr;
  return op && (any_of(op->getOperandTypes(), IsaPred<mlir::TensorType>) ||
                any_of(op->getResultTypes(), IsaPred<mlir::TensorType>));
}

Finding SourceLocator::findingOf(Code code, const Clue &what,
                                 ArrayRef<Clue> clues) const {
  // What happens in a linked file is reported on the innermost call in this
  // one.
  auto inside = [](const Clue &clue) {
    const auto *instruction = dyn_cast_or_null<Instruction>(clue.place);
    return (instruction
                ? "in the linked " + nameOf(*instruction->getFunction()) + ", "
                : "") +
           clue.message;
  };
  std::optional<Range> range = rangeOf(what.place);
  Finding finding = {code, {}, range ? what.message : inside(what)};
  for (const Clue &clue : clues)
    if (!range && clue.isCall)
      range = rangeOf(clue.place);
  finding.range = range.value_or(rangeOf(&entry).value_or(Range{}));
  for (const Clue &clue : clues)
    if (std::optional<Range> own = rangeOf(clue.place))
      finding.note(*own, clue.message);
    else if (isa_and_present<Instruction>(clue.place) && !clue.isCall)
      finding.note(finding.range, inside(clue));
  return finding;
}

} // namespace llvmlsp::run
