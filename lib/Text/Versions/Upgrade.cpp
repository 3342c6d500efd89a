#include "Versions/Upgrade.h"

#include "Versions/Rewrite.h"

namespace llvmlsp {

std::vector<Range> outdatedChunks(const Document &document,
                                  ArrayRef<Diagnostic> diagnostics) {
  std::vector<Range> chunks;
  for (const auto &[finding, severity, pass] : diagnostics)
    if (finding.code == Code::LegacySyntax && severity == Severity::Error &&
        (chunks.empty() || !chunks.back().contains(finding.range.begin)))
      chunks.push_back(
          document.mlirOf(*document.nodeAt(finding.range.begin)->scope->chunk));
  return chunks;
}

Upgrade planUpgrade(StringRef text, ArrayRef<Range> chunks) {
  Upgrade upgrade;
  for (Range chunk : chunks) {
    std::vector<Rewrite> rewrites = findRewrites(chunk.in(text));
    for (TextEdit &edit : editsOf(rewrites))
      upgrade.edits.push_back(
          {edit.range.shifted(chunk.begin), std::move(edit.text)});
    for (const Rewrite &rewrite : rewrites)
      if (rewrite.isObstacle())
        upgrade.obstacles.push_back({Code::LegacySyntax,
                                     rewrite.range.shifted(chunk.begin),
                                     rewrite.message});
  }
  return upgrade;
}

std::string describeObstacle(const Document &document, const Upgrade &upgrade) {
  assert(!upgrade.obstacles.empty());
  const Finding &obstacle = upgrade.obstacles.front();
  return "line " + std::to_string(document.lineAt(obstacle.range.begin) + 1) +
         " blocks the rewrite in MLIR 22's syntax: " + obstacle.message;
}

} // namespace llvmlsp
