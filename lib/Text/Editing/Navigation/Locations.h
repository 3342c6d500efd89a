#pragma once

#include "Document/Trees.h"

#include "llvm/ADT/DenseMap.h"

namespace llvmlsp {

/// A `"file":line:column` in a `loc(...)`.
struct SourceLocation {
  /// Where it is written, or the name of an alias that leads to it.
  Range range;
  std::string file;
  /// Both count from 1, and are 0 where they are not known.
  unsigned line = 0;
  unsigned column = 0;
};

/// Follows each alias only once, so it is good until the document changes.
class LocationFinder {
public:
  /// In the order of the text.
  std::vector<SourceLocation> locationsIn(const Node &node);
  /// Those of the op whose name is at `offset`.
  std::vector<SourceLocation> locationsOfOpAt(const Document &document,
                                              Offset offset);

private:
  /// Those in tokens `first` to `last`.
  std::vector<SourceLocation> scan(const Node &node, const SyntaxTree &tree,
                                   SyntaxTree::Index first,
                                   SyntaxTree::Index last, unsigned depth = 0);
  /// The first location in an alias: of a call site, that is the callee's.
  std::optional<SourceLocation> follow(const Node &user, const Token &name,
                                       unsigned depth);

  llvm::DenseMap<const Node *, std::optional<SourceLocation>> firstIn;
};

} // namespace llvmlsp
