// Files that are MLIR only in part. A test that runs LLVM's `split-file` on
// itself is several documents, each of which starts after a line such as
// `//--- name`. A reproducer may have been pasted with a console's messages.
#pragma once

#include "Document/Document.h"

namespace llvmlsp {

/// Whether a `RUN:` line at the head of `text` has `split-file` divide it. In
/// any other file, `//--- name` is an ordinary comment.
bool runsSplitFile(StringRef text);

/// Cuts such a test into items, as `cutAll` does for any other text.
std::vector<Item> cutParts(StringRef text);

/// Whether `text` is a reproducer with other text around it, and no pass log.
bool hasConsoleMessages(StringRef text);

/// Does for such a reproducer what `cutAll` does for any other text.
std::vector<Item> cutAroundConsole(StringRef text);

struct TestPart {
  /// The name is empty for the text above the first header.
  std::string name;
  /// The part's text, without its header.
  Range range;
};

/// Returns the parts that hold MLIR other than comments.
std::vector<TestPart> partsWithCode(const Document &document);

/// Returns the name of the part that holds `offset`, or an empty one.
StringRef partNameAt(const Document &document, Offset offset);

} // namespace llvmlsp
