#pragma once

#include "Document/Document.h"
#include "Findings/Finding.h"

namespace llvmlsp {

/// What it takes to bring a file from older syntax to today's.
struct Upgrade {
  std::vector<TextEdit> edits;
  /// What is missing from the chunks that are left as they are.
  std::vector<Finding> obstacles;
};

/// Rewrites each chunk that has a `legacy-syntax` error, and no other: what is
/// valid today is never touched. It costs as much as lexing those chunks.
Upgrade planUpgrade(const Document &document, ArrayRef<Diagnostic> diagnostics);

} // namespace llvmlsp
