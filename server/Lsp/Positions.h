// Between byte offsets and LSP's lines and characters.
#pragma once

#include "lib/Source/Document.h"
#include "lib/Source/Finding.h"
#include "server/Lsp/Connection.h"

namespace llvmlsp {

enum class Encoding : uint8_t { Utf16, Utf8 };

/// The number of characters, as the client counts them, in `text`.
int widthOf(StringRef text, Encoding encoding);

void writeRange(json::OStream &out, StringRef key, lsp::Range range);

/// For a document as it is now. A position out of bounds means the nearest one.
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

  /// A `WorkspaceEdit` of the one document `uri`.
  json::Value workspaceEdit(StringRef uri, ArrayRef<TextEdit> edits) const;
  json::Array textEdits(ArrayRef<TextEdit> edits) const;

private:
  const Document &document;
  Encoding encoding;
};

/// For a text that no edit reaches, and that starts at `origin`.
class FixedPositions {
public:
  FixedPositions(std::string text, Encoding encoding,
                 lsp::Position origin = {});

  StringRef text() const { return contents; }
  lsp::Range rangeOf(Range range) const {
    return {positionOf(range.begin), positionOf(range.end)};
  }

private:
  lsp::Position positionOf(Offset offset) const;

  std::string contents;
  Encoding encoding;
  lsp::Position origin;
  SmallVector<Offset, 0> lineStarts = {0};
};

} // namespace llvmlsp
