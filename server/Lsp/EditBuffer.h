#pragma once

#include "Lsp/Positions.h"
#include "Workspace/File.h"

namespace llvmlsp {

/// Merges a run of edits inside one item, so that the item is cut only once.
/// Nothing may look at a file until its edits are flushed.
class EditBuffer {
public:
  void add(File &file, lsp::Range range, StringRef text, Encoding encoding);
  void flush();

private:
  /// A copy of an item's text, or of a line of a huge one, with the edits made.
  struct Draft {
    File *file;
    Range original;
    TextPositions positions;
    /// The bytes at each end that no edit has touched.
    Offset prefix, suffix;

    bool take(lsp::Range range, StringRef text);
  };

  std::optional<Draft> draft;
};

} // namespace llvmlsp
