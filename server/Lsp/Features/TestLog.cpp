#include "Lsp/Features/TestLog.h"

#include "Document/Parts.h"
#include "Lit/ToolCalls.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

static bool holdsCode(const Document &document, Range chunk) {
  for (const Node *node = document.nodeAt(chunk.begin);
       node && node->offset() < chunk.end; node = node->next())
    if (node->item.kind != Item::Split && node->item.kind != Item::Trivia)
      return true;
  return false;
}

/// Fills a chunk's lines with spaces. Its comments may be lit's, so they stay,
/// but for those that speak of its code.
static void blankChunk(std::string &text, Range chunk) {
  for (StringRef line : llvm::split(chunk.in(text), '\n'))
    if (!line.ltrim().starts_with("//") || line.contains("expected-"))
      std::ranges::fill_n(text.begin() + (line.data() - text.data()),
                          line.rtrim().size(), ' ');
}

/// Leaves one chunk of the part at `offset`: the first with code from there on,
/// or else the last with code. Every line keeps its place.
static void isolateChunk(std::string &text, const Document &document,
                         Offset offset) {
  std::vector<Range> chunks = document.chunks();
  std::erase_if(chunks, [&, part = partNameAt(document, offset)](Range chunk) {
    return partNameAt(document, chunk.begin) != part;
  });
  std::optional<Range> kept;
  for (Range chunk : chunks)
    if ((!kept || kept->end <= offset) && holdsCode(document, chunk))
      kept = chunk;
  for (Range chunk : chunks) {
    if (chunk != kept)
      blankChunk(
          text, {chunk.begin ? chunk.begin : document.visibleLineRange(0).begin,
                 chunk.end});
    // Even an empty chunk would be a module, with dumps of its own.
    if (const Node *first = document.nodeAt(chunk.begin);
        first->item.kind == Item::Split && !first->item.startsPart)
      std::ranges::replace(llvm::MutableArrayRef(text.data(), text.size())
                               .slice(first->offset() + first->item.code.begin,
                                      first->item.code.size()),
                           '-', ' ');
  }
}

static std::string whyNoLog(const RunLineResult *line) {
  if (line && line->verdict == RunLineResult::Skipped)
    return "the RUN line is skipped: " + line->reason;
  if (line && !line->failures.empty())
    return line->failures.front().message;
  return "the RUN line runs no pass on this input";
}

/// Returns `index`, unless that line runs no optimizer and another feeds it.
static size_t lineWithPasses(ArrayRef<RunLine> lines, size_t index,
                             StringRef tool) {
  if (anyInvocation(lines[index], [&](const Invocation &call) {
        return call.program.trim("%{}").ends_with("opt") ||
               (!tool.empty() && callsTool(call, tool));
      }))
    return index;
  std::optional<size_t> earlier = lineThatFeeds(lines, index);
  return earlier ? lineWithPasses(lines, *earlier, tool) : index;
}

void makeTestLog(Server &server, const File &file, const RunLineParams &params,
                 Reply reply,
                 llvm::unique_function<void(TestLog, Reply)> then) {
  TestQuery query = testQueryFor(file);
  query.purpose = TestQuery::PassLog;
  std::vector<RunLine> lines = linesToRun(query.text);
  size_t index = params.runLine.value_or(0);
  if (index >= lines.size())
    return reply.fail(lsp::ErrorCode::RequestFailed,
                      "the file has no such RUN line");
  index = lineWithPasses(lines, index, query.tool);
  if (anyInvocation(lines[index], [](const Invocation &call) {
        return call.hasOption("split-input-file");
      }))
    isolateChunk(query.text, file.document(),
                 server.positions(file).offsetOf(
                     params.position.value_or(lsp::Position())));

  server.ask(query, std::move(reply),
             [number = lines[index].line, then = std::move(then)](
                 Outcome<TestResult> outcome, Reply reply) mutable {
               TestResult result = resultOf(std::move(outcome));
               const RunLineResult *line = resultOfLine(result, number);
               if (!line || line->lowered.empty())
                 return reply.fail(lsp::ErrorCode::RequestFailed,
                                   jsonText(whyNoLog(line)));
               then({line->lowered, line->failures.empty()
                                        ? ""
                                        : line->failures.front().message},
                    std::move(reply));
             });
}

} // namespace llvmlsp
