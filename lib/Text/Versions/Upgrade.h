#pragma once

#include "Document/Document.h"
#include "Findings/Finding.h"
#include "Versions/Rewrite.h"

namespace llvmlsp {

/// What it takes to bring a file from older syntax to today's.
struct Upgrade {
  /// The version whose syntax the upgrade leads to.
  unsigned version = MlirVersion::kOwn;
  std::vector<TextEdit> edits;
  /// What is missing from the chunks that are left as they are.
  std::vector<Finding> obstacles;
};

/// Returns the chunks that have a `legacy-syntax` error. No other is to be
/// rewritten: what is valid today is never touched.
std::vector<Range> outdatedChunks(const Document &document,
                                  ArrayRef<Diagnostic> diagnostics);

/// Plans the upgrade, which costs as much as lexing those chunks of `text`.
Upgrade planUpgrade(StringRef text, ArrayRef<Range> chunks,
                    MlirVersion version);

/// Returns what is too old for `version` in one chunk.
std::vector<Rewrite> findOutdated(StringRef chunk, MlirVersion version);

/// Returns a sentence that names the first line that blocks the upgrade. There
/// must be one.
std::string describeObstacle(const Document &document, const Upgrade &upgrade);

} // namespace llvmlsp
