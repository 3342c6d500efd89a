#include "Lsp/ChunkedReply.h"

namespace llvmlsp {
namespace {

/// About a millisecond of the slowest writer's work.
constexpr size_t kBytesPerStep = 8 << 10;

struct ChunkedReply {
  ChunkedReply(const Server &server, const File &file,
               const ChunkedWriterFactory &create)
      : result(server.connection.isPretty), writer(create(file, result.out)),
        document(file.document()), next(writer->after(document, nullptr)),
        text(file.watchText()) {}

  JsonText result;
  std::unique_ptr<ChunkedWriter> writer;
  const Document &document;
  Node *next;
  std::weak_ptr<const void> text;
};

void step(Server &server, std::unique_ptr<ChunkedReply> state, Reply reply) {
  if (state->text.expired())
    return reply.fail(lsp::ErrorCode::ContentModified,
                      "the document has changed");
  for (size_t bytes = 0; state->next && bytes < kBytesPerStep;
       state->next = state->writer->after(state->document, state->next)) {
    state->writer->write(*state->next);
    bytes += state->next->item.text.size();
  }
  if (state->next)
    return server.defer(std::move(reply), [&server, state = std::move(state)](
                                              Reply reply) mutable {
      step(server, std::move(state), std::move(reply));
    });
  state->writer.reset();
  reply.stream([&](json::OStream &out) { out.rawValue(state->result.str()); });
}

} // namespace

void replyInChunks(Server &server, const File &file,
                   const ChunkedWriterFactory &create, Reply reply) {
  step(server, std::make_unique<ChunkedReply>(server, file, create),
       std::move(reply));
}

void addChunkedMethod(Server &server, StringRef method,
                      ChunkedWriterFactory create) {
  server.onDocumentRequest<DocumentParams>(
      method, [&server, create = std::move(create)](
                  File &file, const DocumentParams &, Reply reply) {
        replyInChunks(server, file, create, std::move(reply));
      });
}

} // namespace llvmlsp
