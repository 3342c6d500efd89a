// These classes convert between byte offsets and LSP's lines and characters.
#pragma once

#include "Document/Document.h"
#include "Findings/Finding.h"
#include "Lsp/Connection.h"

namespace llvmlsp {

enum class Encoding : uint8_t { Utf16, Utf8 };

/// Returns the number of characters, as the client counts them, in `text`.
int widthOf(StringRef text, Encoding encoding);

void writeRange(json::OStream &out, StringRef key, lsp::Range range);

/// Counts the characters before an offset in its line. It goes on from its last
/// answer, so that a list of places on one long line takes one pass.
class Ruler {
public:
  int measure(Offset lineStart, Offset offset,
              function_ref<int(Range)> widthOf);

private:
  Range last;
  int width = 0;
};

/// Converts positions in a document as it is now. A position out of bounds
/// means the nearest one.
class Positions {
public:
  Positions(const Document &document, Encoding encoding)
      : document(document),
        encoding(document.isAscii() ? Encoding::Utf8 : encoding) {}

  Offset offsetOf(lsp::Position position) const;
  Range rangeOf(lsp::Range range) const;
  lsp::Position positionOf(Offset offset) const;
  lsp::Range rangeOf(Range range) const {
    return {positionOf(range.begin), positionOf(range.end)};
  }

  /// Returns a `WorkspaceEdit` of the one document `uri`.
  json::Value workspaceEdit(StringRef uri, ArrayRef<TextEdit> edits) const;
  /// Writes the elements of a list of `TextEdit`s.
  void writeEdits(json::OStream &out, ArrayRef<TextEdit> edits) const;

private:
  const Document &document;
  Encoding encoding;
  mutable Ruler ruler;
};

/// Converts positions in a separate text, which starts at `origin`.
class TextPositions {
public:
  TextPositions(std::string text, Encoding encoding, lsp::Position origin = {});

  StringRef text() const { return contents; }
  lsp::Range rangeOf(Range range) const {
    return {positionOf(range.begin), positionOf(range.end)};
  }

  /// Returns nothing where the answer, or an edit there, would involve the text
  /// around: before the first byte, and after the last line break.
  std::optional<Offset> innerOffsetOf(lsp::Position position) const;
  void replace(Range range, StringRef replacement);

private:
  lsp::Position positionOf(Offset offset) const;
  void findLines();
  Encoding effectiveEncoding() const {
    return isAscii ? Encoding::Utf8 : encoding;
  }

  std::string contents;
  Encoding encoding;
  lsp::Position origin;
  bool isAscii;
  SmallVector<Offset, 0> lineStarts;
  mutable Ruler ruler;
};

} // namespace llvmlsp
