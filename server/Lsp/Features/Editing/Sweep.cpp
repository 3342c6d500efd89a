#include "server/Lsp/Features/Editing/Sweep.h"

namespace llvmlsp {
namespace {

/// About a millisecond of the slowest sweeper's work.
constexpr size_t kBytesPerStep = 8 << 10;

struct Sweep {
  Sweep(const Server &server, const File &file, const SweeperFactory &create)
      : result(server.connection.isPretty), sweeper(create(file, result.out)),
        document(file.document()), next(sweeper->after(document, nullptr)),
        text(file.watchText()) {}

  JsonText result;
  std::unique_ptr<Sweeper> sweeper;
  const Document &document;
  Node *next;
  std::weak_ptr<const void> text;
};

void step(Server &server, std::unique_ptr<Sweep> sweep, Reply reply) {
  if (sweep->text.expired())
    return reply.fail(lsp::ErrorCode::ContentModified,
                      "the document has changed");
  for (size_t bytes = 0; sweep->next && bytes < kBytesPerStep;
       sweep->next = sweep->sweeper->after(sweep->document, sweep->next)) {
    sweep->sweeper->write(*sweep->next);
    bytes += sweep->next->item.text.size();
  }
  if (sweep->next)
    return server.defer(std::move(reply), [&server, sweep = std::move(sweep)](
                                              Reply reply) mutable {
      step(server, std::move(sweep), std::move(reply));
    });
  sweep->sweeper.reset();
  reply.stream([&](json::OStream &out) { out.rawValue(sweep->result.str()); });
}

} // namespace

void startSweep(Server &server, const File &file, const SweeperFactory &create,
                Reply reply) {
  step(server, std::make_unique<Sweep>(server, file, create), std::move(reply));
}

void addSweep(Server &server, StringRef method, SweeperFactory create) {
  server.onDocumentRequest<DocumentParams>(
      method, [&server, create = std::move(create)](
                  File &file, const DocumentParams &, Reply reply) {
        startSweep(server, file, create, std::move(reply));
      });
}

} // namespace llvmlsp
