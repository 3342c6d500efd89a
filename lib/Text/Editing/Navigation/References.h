// Definitions and uses of `%values`, `^blocks`, `@symbols` and aliases.
#pragma once

#include "Document/Document.h"

namespace llvmlsp {

struct Occurrence {
  /// The whole name, with its sigil or quotes.
  Range range;
  bool isDefinition = false;
};

/// Returns where the name at `offset` is defined.
std::optional<Range> findDefinition(const Document &document, Offset offset);

/// Returns the definition and the uses of the name at `offset`, in order. The
/// name of an op stands for the symbol that it defines.
std::vector<Occurrence> findOccurrences(const Document &document,
                                        Offset offset);

/// The search of `findOccurrences`, in a form that can be done an item at a
/// time.
struct OccurrenceSearch {
  std::vector<Node *> nodes;
  std::function<std::vector<Occurrence>(Node &)> findIn;
};
OccurrenceSearch planSearch(const Document &document, Offset offset);

/// Returns the item that defines `#name` or `!name` in the chunk of `user`, or
/// null.
Node *findAlias(const Node &user, StringRef name);

} // namespace llvmlsp
