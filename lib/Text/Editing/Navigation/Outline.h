#pragma once

#include "Base/Spelling.h"
#include "Editing/Navigation/Symbols.h"

namespace llvmlsp {

/// What a dump of a pass log has for the name of an op.
constexpr llvm::StringLiteral kDumpOpName = "dump";

struct OutlineEntry {
  /// A container without a name has an empty one, placed on the op's name.
  Symbol symbol;
  /// The number of entries that it is in.
  unsigned depth = 0;
};

/// Lists a document's symbols and containers, each before those inside it.
class Outliner {
public:
  explicit Outliner(const Document &document) : document(document) {}

  /// Takes the nodes in order, from the first.
  std::vector<OutlineEntry> entriesOf(Node &node);

private:
  const Document &document;
  /// Of the entries that are still open.
  SmallVector<Offset> ends;
};

} // namespace llvmlsp
