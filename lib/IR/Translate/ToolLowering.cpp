#include "Translate/ToolLowering.h"

#include "Parse/Errors.h"
#include "Parse/NewerOps.h"
#include "Translate/ProjectTool.h"
#include "Versions/Respell.h"

#include "mlir/IR/Verifier.h"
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
      if (!place || place.getFilename() != kStdin ||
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

/// The tool may be of a newer version than the file shows.
static llvm::Expected<OwningOpRef<ModuleOp>>
parseToolOutput(StringRef text, MlirVersion version, MLIRContext *context) {
  auto cannotExpress = [](const Twine &what) {
    return llvm::createStringError(
        "MLIR 22 cannot express " + what +
        ", which the project's tool has made of this");
  };
  Respelling found = respell(text, Range::sized(0, text.size()), version);
  found.confirm(version);
  if (auto lost = found.inexpressible(); !lost.empty())
    return cannotExpress(lost.begin()->message);

  ErrorCollector collector(context);
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(
      EditedText(text, found.edits()).text,
      ParserConfig(context, /*verifyAfterParse=*/false));
  if (module && version.isNewer())
    if (NewerOps ops = adaptNewerOps(*module, version);
        !ops.inexpressible.empty())
      return cannotExpress(ops.inexpressible.front().second);
  if (module && succeeded(verify(*module)))
    return module;
  return llvm::createStringError(
      "MLIR 22 refuses what the project's tool has made of this: " +
      (collector.errors.empty() ? "it gave no reason"
                                : collector.errors.front().str()));
}

llvm::Expected<OwningOpRef<ModuleOp>>
lowerCopyWithTool(const ParsedSlice &parsed, StringRef tool,
                  ArrayRef<std::vector<std::string>> calls, bool keepsLocations,
                  MlirVersion version) {
  std::string text =
      keepsLocations ? parsed.text().str() : withoutLocations(parsed.text());
  for (const std::vector<std::string> &options : calls)
    if (llvm::Error error = lowerWithTool(tool, text, options).moveInto(text))
      return error;
  llvm::Expected<OwningOpRef<ModuleOp>> copy =
      parseToolOutput(text, version, parsed.context());
  // The user cannot correct what an older tool prints, so that needs no option.
  if (std::vector<TextEdit> upgrade = !copy && !version.stated
                                          ? editsOf(findRewrites(text))
                                          : std::vector<TextEdit>();
      !upgrade.empty()) {
    llvm::consumeError(copy.takeError());
    copy = parseToolOutput(applyEdits(text, std::move(upgrade)), version,
                           parsed.context());
  }
  if (!copy)
    return copy;
  tagWithOrigins(parsed, **copy);
  return copy;
}

} // namespace llvmlsp
