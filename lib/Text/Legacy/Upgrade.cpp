#include "Legacy/Upgrade.h"

#include "Legacy/Rewrite.h"

namespace llvmlsp {

Upgrade planUpgrade(const Document &document,
                    ArrayRef<Diagnostic> diagnostics) {
  Upgrade upgrade;
  Range chunk;
  for (const auto &[finding, severity, pass] : diagnostics) {
    if (finding.code != Code::LegacySyntax || severity != Severity::Error ||
        chunk.contains(finding.range.begin))
      continue;
    chunk =
        document.rangeOf(*document.nodeAt(finding.range.begin)->scope->chunk);
    std::vector<Rewrite> rewrites = findRewrites(document.text(chunk));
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

} // namespace llvmlsp
