#include "Versions/Upgrade.h"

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

std::vector<Rewrite> findOutdated(StringRef chunk, MlirVersion version) {
  std::vector<Rewrite> rewrites = findRewrites(chunk);
  std::erase_if(rewrites, [&](const Rewrite &rewrite) {
    return version.allows(rewrite.version) && !rewrite.isObstacle();
  });
  if (llvm::all_of(rewrites, std::mem_fn(&Rewrite::isAmbiguous)))
    return {};
  return rewrites;
}

Upgrade planUpgrade(StringRef text, ArrayRef<Range> chunks,
                    MlirVersion version) {
  Upgrade upgrade;
  upgrade.version = version.isOlder() ? version.stated : MlirVersion::kOwn;
  for (Range chunk : chunks) {
    std::vector<Rewrite> rewrites = findOutdated(chunk.in(text), version);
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
         " blocks the rewrite in MLIR " + std::to_string(upgrade.version) +
         "'s syntax: " + obstacle.message;
}

} // namespace llvmlsp
