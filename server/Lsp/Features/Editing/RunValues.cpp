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

static std::string roundsOf(const KeptRun &run, const OpValues &op,
                            StringRef name) {
  Markdown markdown;
  std::string where = " in the run of " + Markdown::code(callText(*run.report));
  if (op.count == 1) {
    markdown.paragraph(Markdown::code(name) + " is " +
                       Markdown::code(op.values.front()) + where + ".");
    return markdown.str();
  }
  markdown.paragraph(llvm::formatv("{0} gets a value {1:N} times{2}.",
                                   Markdown::code(name), op.count, where));
  std::vector<std::vector<std::string>> rows = {{"Round", "Value"}};
  for (auto [index, value] : llvm::enumerate(op.values)) {
    uint64_t round = index + 1 == op.values.size() ? op.count : index + 1;
    if (round > index + 1)
      rows.push_back({"…", ""});
    rows.push_back({llvm::formatv("{0:N}", round), Markdown::code(value)});
  }
  markdown.table(rows);
  return markdown.str();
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
    hints.push_back(json::Object{
        {"position", positions.positionOf(end)},
        {"label", jsonText(name + " = " + briefly(*op))},
        {"tooltip", server.markup("textDocument.hover.contentFormat",
                                  roundsOf(*run, *op, name))},
        {"paddingLeft", true},
        {"paddingRight", true}});
  }
}

std::string roundsAt(Server &server, File &file, Offset offset) {
  auto ops = server.runs.opsOf(file);
  std::optional<Range> name =
      ops.empty() ? std::nullopt : findDefinition(file.document(), offset);
  for (auto [run, op] : ops)
    if (op->range == name && !op->values.empty())
      return roundsOf(*run, *op, file.document().text(*name));
  return "";
}

} // namespace llvmlsp
