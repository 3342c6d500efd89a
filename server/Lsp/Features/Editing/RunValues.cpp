#include "Lsp/Features/Editing/RunValues.h"

#include "Base/Markdown.h"
#include "Editing/Navigation/References.h"
#include "Workspace/RunSummary.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

/// Returns such as `7`, `1, 2, 3`, or `0, 1 … 9 (10×)`.
static std::string briefly(const OpValues &op) {
  constexpr size_t kMostListed = 4, kMostBytes = 40;
  auto values = llvm::map_to_vector(
      op.values, [](StringRef value) { return shortened(value, kMostBytes); });
  if (op.count == 1)
    return values.front();
  std::string times = llvm::formatv(" ({0:N}×)", op.count);
  if (op.count == values.size() && llvm::all_equal(op.values))
    return values.front() + times;
  if (std::string all = llvm::join(values, ", ");
      op.count <= kMostListed && all.size() <= kMostBytes)
    return all;
  if (values[0].size() + values[1].size() + values.back().size() <= kMostBytes)
    return values[0] + ", " + values[1] + " … " + values.back() + times;
  return "… " + values.back() + times;
}

static void addSummary(Markdown &markdown, const KeptRun &run,
                       const OpValues &op, StringRef name) {
  const RunReport &report = *run.report;
  // A function that launches a kernel has values of its own, without lanes.
  std::string where =
      (op.lanes.empty() ? " in the run of "
                        : " in " + watchedThreadText(report, run.launch) +
                              ", in the run of ") +
      Markdown::code(callText(report));
  if (op.count == 1)
    markdown.paragraph(Markdown::code(name) + " is " +
                       Markdown::code(op.values.front()) + where + ".");
  else
    markdown.paragraph(llvm::formatv("{0} gets a value {1:N} times{2}.",
                                     Markdown::code(name), op.count, where));
}

static void addWarp(Markdown &markdown, const OpValues &op) {
  if (op.lanes.empty())
    return;
  StringRef subject = op.count == 1 ? "Its value" : "Its last value";
  if (llvm::all_equal(op.lanes))
    return markdown.paragraph(
        llvm::formatv("{0} is the same in all {1} lanes of the warp.", subject,
                      op.lanes.size()));
  markdown.paragraph(subject + " across the warp:");
  constexpr size_t kMostRowBytes = 64;
  size_t longest = 1;
  for (const std::string &value : op.lanes)
    longest = std::max(longest, value.size());
  size_t width = std::clamp<size_t>(llvm::bit_floor(kMostRowBytes / longest), 1,
                                    std::min<size_t>(8, op.lanes.size()));
  std::vector<std::vector<std::string>> rows = {{"Lane"}};
  for (size_t column = 0; column < width; ++column)
    rows[0].push_back(width == 1 ? "Value" : "+" + std::to_string(column));
  for (auto [lane, value] : llvm::enumerate(op.lanes)) {
    if (lane % width == 0)
      rows.push_back({std::to_string(lane)});
    rows.back().push_back(value.empty() ? "–" : Markdown::code(value));
  }
  markdown.table(rows);
}

static void addRounds(Markdown &markdown, const OpValues &op) {
  if (op.count == 1)
    return;
  std::vector<std::vector<std::string>> rows = {{"Round", "Value"}};
  for (auto [index, value] : llvm::enumerate(op.values)) {
    uint64_t round = index + 1 == op.values.size() ? op.count : index + 1;
    if (round > index + 1)
      rows.push_back({"…", ""});
    rows.push_back({llvm::formatv("{0:N}", round), Markdown::code(value)});
  }
  markdown.table(rows);
}

void addValueHints(Server &server, File &file, Range range,
                   json::Array &hints) {
  const Document &document = file.document();
  Positions positions = server.positions(file);
  for (auto [run, op] : server.runs.opsOf(file)) {
    Offset end = document.lineRange(document.lineAt(op->range.begin)).end;
    if (op->values.empty() || !range.touches(end))
      continue;
    std::string name = document.text(op->range);
    Markdown rounds;
    addSummary(rounds, *run, *op, name);
    addRounds(rounds, *op);
    hints.push_back(json::Object{
        {"position", positions.positionOf(end)},
        {"label", jsonText(name + " = " + briefly(*op))},
        {"tooltip",
         server.markup("textDocument.hover.contentFormat", rounds.str())},
        {"paddingLeft", true},
        {"paddingRight", true}});
  }
}

std::string roundsAt(Server &server, File &file, Offset offset) {
  auto ops = server.runs.opsOf(file);
  std::optional<Range> name =
      ops.empty() ? std::nullopt : findDefinition(file.document(), offset);
  for (auto [run, op] : ops) {
    if (op->range != name || op->values.empty())
      continue;
    Markdown markdown;
    addSummary(markdown, *run, *op, file.document().text(op->range));
    addWarp(markdown, *op);
    addRounds(markdown, *op);
    return markdown.str();
  }
  return "";
}

} // namespace llvmlsp
