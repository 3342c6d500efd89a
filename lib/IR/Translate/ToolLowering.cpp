#include "Translate/ToolLowering.h"

#include "Parse/Errors.h"
#include "Translate/ProjectTool.h"

#include "mlir/Parser/Parser.h"

namespace llvmlsp {

using namespace mlir;

static void tagWithOrigins(const ParsedSlice &parsed, ModuleOp copy) {
  SmallVector<Offset> lineStarts = {0};
  appendLineStarts(parsed.text(), lineStarts);
  auto offsetOf = [&](Location location) {
    Offset offset = parsed.text().size();
    location->walk([&](Location each) {
      auto place = dyn_cast<FileLineColLoc>(each);
      if (!place || place.getFilename() != kToolInput ||
          place.getLine() - 1 >= lineStarts.size())
        return WalkResult::advance();
      offset = lineStarts[place.getLine() - 1] + place.getColumn() - 1;
      return WalkResult::interrupt();
    });
    return offset;
  };

  DenseMap<Offset, Operation *> ops;
  DenseMap<Offset, Value> arguments;
  parsed.root()->walk([&](Operation *op) {
    if (parsed.isWritten(op))
      ops[parsed.nameRange(op).begin] = op;
    for (Region &region : op->getRegions())
      for (Block &block : region)
        for (BlockArgument argument : block.getArguments())
          if (std::optional<Range> range = parsed.argumentRange(argument))
            arguments[range->begin] = argument;
  });
  copy->walk([&](Operation *op) {
    if (Operation *origin = ops.lookup(offsetOf(op->getLoc())))
      op->setLoc(tagged(op->getLoc(), origin));
    for (Region &region : op->getRegions())
      for (Block &block : region)
        for (BlockArgument argument : block.getArguments())
          if (Value origin = arguments.lookup(offsetOf(argument.getLoc())))
            argument.setLoc(tagged(argument.getLoc(), origin));
  });
}

llvm::Expected<OwningOpRef<ModuleOp>>
lowerCopyWithTool(const ParsedSlice &parsed, StringRef tool,
                  ArrayRef<std::vector<std::string>> calls,
                  bool keepsLocations) {
  std::string text =
      keepsLocations ? parsed.text().str() : withoutLocations(parsed.text());
  for (const std::vector<std::string> &options : calls)
    if (llvm::Error error = lowerWithTool(tool, text, options).moveInto(text))
      return error;
  ErrorCollector collector(parsed.context());
  OwningOpRef<ModuleOp> copy =
      parseSourceString<ModuleOp>(text, parsed.context());
  if (!copy)
    return llvm::createStringError(
        "MLIR 22 refuses what the project's tool has made of this: " +
        (collector.errors.empty() ? "its parser gave no reason"
                                  : collector.errors.front().str()));
  tagWithOrigins(parsed, *copy);
  return copy;
}

} // namespace llvmlsp
