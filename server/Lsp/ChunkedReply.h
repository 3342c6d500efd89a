// Requests about a whole document, which editors send after every edit. They
// are answered a few items at a time, so that the next keystroke never waits.
#pragma once

#include "Lsp/Server.h"

namespace llvmlsp {

/// Writes one result from the items of a document, in order. Its constructor
/// opens the result, and its destructor closes it.
class ChunkedWriter {
public:
  virtual ~ChunkedWriter() = default;
  /// Returns the item to write after `last`, which is null at first. Returns
  /// null at the end.
  virtual Node *after(const Document &document, const Node *last) {
    return last ? last->next() : document.firstNode();
  }
  virtual void write(Node &node) = 0;
};

/// A result that is a plain list.
class ChunkedListWriter : public ChunkedWriter {
public:
  explicit ChunkedListWriter(json::OStream &out) : out(out) {
    out.arrayBegin();
  }
  ~ChunkedListWriter() override { out.arrayEnd(); }

protected:
  json::OStream &out;
};

using ChunkedWriterFactory = std::function<std::unique_ptr<ChunkedWriter>(
    const File &, json::OStream &)>;

/// If the document changes first, the answer is the error `ContentModified`.
void replyInChunks(Server &server, const File &file,
                   const ChunkedWriterFactory &create, Reply reply);
/// Adds a method whose only parameter is the document.
void addChunkedMethod(Server &server, StringRef method,
                      ChunkedWriterFactory create);

} // namespace llvmlsp
