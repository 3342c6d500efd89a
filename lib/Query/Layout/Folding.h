#pragma once

#include "lib/Source/Document.h"

namespace llvmlsp {

/// The lines after `firstLine`, up to `lastLine`, can be hidden.
struct Fold {
  uint32_t firstLine;
  uint32_t lastLine;
  bool isComment = false;
};

/// Containers, regions, blocks, brackets, and runs of comments or of aliases.
std::vector<Fold> findFolds(const Document &document);

} // namespace llvmlsp
