#pragma once

#include "Document/Document.h"
#include "Syntax/TextEdit.h"

#include "llvm/Support/Error.h"

namespace llvmlsp {

struct Renamable {
  /// Both leave out the sigil and the quotes.
  Range range;
  std::string name;
};

/// Returns the name at `offset`, or why it cannot be renamed.
llvm::Expected<Renamable> prepareRename(const Document &document,
                                        Offset offset);

struct Renaming {
  std::vector<TextEdit> edits;
  /// For a symbol: the edits of the checks that name it. They are offered
  /// apart, since a pass may make a symbol of the same name.
  std::vector<TextEdit> inChecks = {};
};

/// `newName` may come with its sigil. Refuses one that is invalid or taken.
llvm::Expected<Renaming> rename(const Document &document, Offset offset,
                                StringRef newName);

} // namespace llvmlsp
