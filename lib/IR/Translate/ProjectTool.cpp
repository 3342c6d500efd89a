#include "Translate/ProjectTool.h"

#include "Base/UpstreamMessages.h"
#include "Lit/Reproducer.h"
#include "Syntax/SyntaxTree.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace llvmlsp {

llvm::Expected<ProgramResult>
runTool(StringRef tool, std::vector<std::string> options, StringRef input) {
  // MLIR 15 and 16 would run a reproducer's pipeline unasked, so its key is
  // changed to one that means nothing.
  std::string text = input.str();
  if (input.contains(kReproducerKey) && !storedPipelines(input).empty())
    for (size_t at = 0;
         (at = text.find(kReproducerKey, at)) != StringRef::npos;)
      text[at] = 'M';
  return runThroughServer({tool.str(), std::move(options), std::move(text)},
                          "the project's tool");
}

std::string withoutLocations(StringRef text) {
  std::string result = text.str();
  if (!text.contains("loc("))
    return result;
  SyntaxTree tree(result);
  for (SyntaxTree::Index token = 1; token < tree.size(); ++token) {
    const SyntaxTree::Place &place = tree.places[token];
    if (!tree[token].is("loc") || !tree.opens(token + 1, '(') ||
        tree.nameOf(place.op).empty() ||
        tree.ops[place.op].last != tree.skip(token + 1) - 1)
      continue;
    Range range = tree.rangeOf(token, tree.ops[place.op].last);
    for (Offset at = range.begin; at < range.end; ++at)
      result[at] = llvm::isSpace(result[at]) ? result[at] : ' ';
  }
  return result;
}

std::vector<Finding> errorsIn(StringRef printed, StringRef text, StringRef name,
                              Range elsewhere) {
  SmallVector<Offset> lineStarts = {0};
  appendLineStarts(text, lineStarts);
  llvm::Regex pattern(
      "^(.*):([0-9]+):([0-9]+): (error|note|warning|remark): (.*)");
  std::vector<Finding> errors;
  bool isInError = false;
  for (StringRef each : llvm::split(printed, '\n')) {
    SmallVector<StringRef, 6> parts;
    size_t line = 0, column = 0;
    if (!pattern.match(each.rtrim(), &parts))
      continue;
    auto [file, firstLine] = upstream::fileOfChunk(parts[1]);
    bool isPlaced = file == name && llvm::to_integer(parts[2], line, 10) &&
                    llvm::to_integer(parts[3], column, 10) && line > 0 &&
                    column > 0;
    line += firstLine - 1;
    isPlaced &= line <= lineStarts.size();
    Range range = elsewhere;
    if (isPlaced) {
      Offset at = std::min(lineStarts[line - 1] + column - 1, text.size());
      std::optional<Token> token = tokenAt(text, at);
      range = token ? token->range() : Range::sized(at, 0);
    }
    StringRef kind = parts[4], message = parts[5];
    isInError = kind == "error" || (kind == "note" && isInError);
    if (kind == "error")
      errors.push_back(
          {upstream::isFromOpVerifier(message) ? Code::Verifier : Code::Syntax,
           range, message.str()});
    else if (isInError && isPlaced && !upstream::isPrintOfOp(message))
      errors.back().note(range, message);
  }
  return errors;
}

llvm::Expected<std::string> lowerWithTool(StringRef tool, StringRef text,
                                          std::vector<std::string> options) {
  options.insert(options.end(),
                 {"--allow-unregistered-dialect", "--mlir-print-op-generic",
                  "--mlir-print-debuginfo", "--mlir-print-local-scope"});
  llvm::Expected<ProgramResult> output = runTool(tool, options, text);
  if (!output)
    return output.takeError();
  if (output->ending == ProgramResult::Succeeded)
    return std::move(output->out);
  std::vector<Finding> errors = errorsIn(output->err, text, kStdin, {});
  return llvm::createStringError(errors.empty() ? output->failure
                                                : "the project's tool fails: " +
                                                      errors.front().message);
}

} // namespace llvmlsp
