#include "server/Lsp/Features.h"

namespace llvmlsp {

static void hover(Server &server, File &file, const PositionParams &params,
                  Reply reply) {
  Offset offset = server.positions(file).offsetOf(params.position);
  NodeRef node = file.document().nodeAt(offset);
  std::optional<MappedSlice> mapped = node ? file.sliceOf(*node) : std::nullopt;
  if (!mapped)
    return reply(nullptr);

  Offset inItem = offset - node->offset();
  Budget budget = Budget::forSlice(mapped->slice.text.size());
  server.ask(
      HoverQuery{std::move(mapped->slice), server.workspace.engine.settings,
                 mapped->map.startOf(*node) + inItem},
      budget, std::move(reply),
      [&server, uri = params.uri, node, revision = node->revision, inItem,
       map = std::move(mapped->map)](Outcome<std::optional<Hover>> outcome,
                                     Reply reply) {
        const File *file = server.workspace.find(uri);
        auto *found = std::get_if<std::optional<Hover>>(&outcome);
        if (!file || !node->isLive || !found || !*found)
          return reply(nullptr);

        Hover &result = **found;
        json::Object answer;
        if (std::optional<Range> range = map.toDocument(result.range);
            range && node->revision == revision) {
          answer["range"] = server.positions(*file).rangeOf(*range);
          for (const std::unique_ptr<Join> &join : file->joins())
            if (std::string remark =
                    join->remarkAt(*node, node->offset() + inItem);
                !remark.empty())
              result.markdown += "\n\n" + remark;
        }
        answer["contents"] = json::Object{{"kind", "markdown"},
                                          {"value", jsonText(result.markdown)}};
        reply(std::move(answer));
      });
}

void addHover(Server &server) {
  server.capabilities["hoverProvider"] = true;
  server.onDocumentRequest<PositionParams>(
      "textDocument/hover", std::bind_front(hover, std::ref(server)));
}

} // namespace llvmlsp
