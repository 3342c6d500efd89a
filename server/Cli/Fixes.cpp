#include "Cli/Fixes.h"

#include "Base/Printable.h"
#include "Findings/Diagnostics.h"
#include "Platform/Rewrite.h"
#include "Versions/Upgrade.h"

#include "llvm/Support/raw_ostream.h"

#include <set>

namespace llvmlsp {
namespace {

bool touchesAny(const std::set<Range> &taken, Range range) {
  auto next = taken.lower_bound(range);
  return (next != taken.end() && next->begin <= range.end) ||
         (next != taken.begin() && std::prev(next)->end >= range.begin);
}

std::vector<TextEdit> certainEdits(ArrayRef<Diagnostic> diagnostics) {
  std::vector<TextEdit> edits;
  std::set<Range> taken;
  for (const Diagnostic &diagnostic : diagnostics) {
    const std::vector<Fix> &fixes = diagnostic.finding.fixes;
    auto fix = llvm::find_if(fixes, std::mem_fn(&Fix::isCertain));
    // A hint is a mistake that the file makes on purpose.
    if (diagnostic.severity == Severity::Hint || fix == fixes.end() ||
        llvm::any_of(fix->edits, [&](const TextEdit &edit) {
          return touchesAny(taken, edit.range);
        }))
      continue;
    for (const TextEdit &edit : fix->edits) {
      taken.insert(edit.range);
      edits.push_back(edit);
    }
  }
  return edits;
}

/// Gives the lines that `edits` add the line end of the text's first line.
void matchLineEnds(StringRef text, std::vector<TextEdit> &edits) {
  StringRef rest = text.substr(text.find_first_of("\r\n"));
  if (!rest.starts_with("\r"))
    return;
  StringRef lineEnd = rest.starts_with("\r\n") ? "\r\n" : "\r";
  for (TextEdit &edit : edits) {
    std::string matched;
    for (char c : edit.text)
      matched +=
          c == '\n' && !matched.ends_with('\r') ? lineEnd : StringRef(&c, 1);
    edit.text = std::move(matched);
  }
}

} // namespace

std::optional<std::string> fixedText(const File &file,
                                     ArrayRef<Diagnostic> diagnostics) {
  // Other fixes wait for the next round, when the whole file parses.
  std::vector<TextEdit> edits =
      planUpgrade(file.document().text(),
                  outdatedChunks(file.document(), diagnostics),
                  {file.mlirVersion()})
          .edits;
  if (edits.empty())
    edits = certainEdits(diagnostics);
  if (edits.empty())
    return std::nullopt;
  std::string text = file.document().text();
  matchLineEnds(text, edits);
  std::string fixed = applyEdits(text, std::move(edits));
  return fixed == text ? std::nullopt : std::optional(std::move(fixed));
}

llvm::Error saveChangedInput(StringRef path, StringRef before, StringRef after,
                             StringRef verb, StringRef detail) {
  if (path == "-")
    llvm::outs() << after;
  if (path == "-" || before == after)
    return llvm::Error::success();
  if (llvm::Error error = rewriteFile(path, before, after))
    return llvm::createStringError("cannot write '" + path +
                                   "': " + llvm::toString(std::move(error)));
  llvm::errs() << printable((verb + " " + path + detail).str()) << '\n';
  return llvm::Error::success();
}

void addObstacles(const File &file, std::vector<Diagnostic> &diagnostics) {
  std::set<Range> known;
  for (const Diagnostic &diagnostic : diagnostics)
    known.insert(diagnostic.finding.range);
  Upgrade upgrade = planUpgrade(file.document().text(),
                                outdatedChunks(file.document(), diagnostics),
                                {file.mlirVersion()});
  if (!upgrade.obstacles.empty())
    llvm::errs() << printable(file.name + ": " +
                              describeObstacle(file.document(), upgrade))
                 << '\n';
  for (Finding &obstacle : upgrade.obstacles)
    if (!known.contains(obstacle.range))
      diagnostics.push_back({std::move(obstacle)});
  sortByPlace(diagnostics);
}

} // namespace llvmlsp
