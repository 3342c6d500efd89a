// The parts of a file that can be translated on their own.
#pragma once

#include "Messages/Translate.h"
#include "Workspace/File.h"

namespace llvmlsp {

/// A part of a file, as a query that still lacks its `output`.
struct TranslationScope {
  /// In the document.
  Range range;
  /// Where that text starts in the query's slice.
  Offset start = 0;
  /// The symbol of a function or container; empty for a whole chunk.
  std::string name;
  TranslateQuery query;
};

/// The chunk that holds `offset`; within it, the nested module there, if any.
TranslationScope moduleAt(const File &file, Offset offset);

/// The function or global `node`. Nothing if MLIR must not see it.
std::optional<TranslationScope> functionScope(const File &file, Node &node);

/// Takes a worker's death as one more reason not to translate.
Translated orRefusal(Outcome<Translated> outcome);

/// Those that it names and lacks.
std::vector<std::string> undefinedSymbols(const Document &document);

/// The first function or global of that name, in any container, or null.
Node *findSymbol(const Document &document, StringRef name);

} // namespace llvmlsp
