#pragma once

#include "Base/Spelling.h"
#include "Editing/Navigation/Symbols.h"

namespace llvmlsp {

/// The pseudo op name that the outline gives a dump of a pass log.
constexpr llvm::StringLiteral kDumpOpName = "dump";

struct OutlineEntry {
  /// A container without a name has an empty one, placed on the op's name.
  Symbol symbol;
  /// The number of entries that this one is nested in.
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
  /// The ends of the entries that are still open.
  SmallVector<Offset> ends;
};

} // namespace llvmlsp
