#pragma once

#include "lib/Source/Document.h"

#include "llvm/ADT/DenseMap.h"

namespace llvmlsp {

/// The lines after `firstLine`, up to `lastLine`, can be hidden.
struct Fold {
  uint32_t firstLine;
  uint32_t lastLine;
  bool isComment = false;
};

/// Editors ask for folds after every edit, so this remembers those of each
/// item.
class Folder {
public:
  /// Containers, regions, blocks, brackets, and runs of comments or of aliases.
  std::vector<Fold> findFolds(const Document &document);

private:
  /// By the hash of an item of the last document. Lines count from the item's
  /// first.
  llvm::DenseMap<uint64_t, std::vector<Fold>> remembered;
};

} // namespace llvmlsp
