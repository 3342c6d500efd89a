#pragma once

#include "Document/Document.h"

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
  /// Returns the folds that start in `node`: containers, regions, blocks,
  /// brackets, and runs of comments or of aliases.
  std::vector<Fold> foldsFrom(const Document &document, const Node &node);

private:
  ArrayRef<Fold> foldsWithin(const Item &item);

  /// The folds by an item's hash, for this pass over a document and for the
  /// last complete pass. Lines count from the item's first.
  llvm::DenseMap<uint64_t, std::vector<Fold>> remembered, earlier;
};

} // namespace llvmlsp
