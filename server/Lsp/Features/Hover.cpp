#include "Lsp/Features/Features.h"

namespace llvmlsp {

/// A type's size depends on the module, which an alias stands outside of. So an
/// alias is asked about in the slice of an op that uses it, if there is one.
static std::optional<MappedSlice> sliceFor(const File &file, Node &node,
                                           Run run) {
  StringRef head = node.item.head.in(node.item.text);
  if (node.item.kind == Item::Alias && head.starts_with("!") &&
      !node.isQuarantined)
    if (const Name *name = node.scope->chunk->find(head);
        name->definers.front() == &node)
      for (const Use &use : name->uses)
        if (use.user->item.kind == Item::Op)
          if (std::optional<MappedSlice> mapped = file.sliceOf(*use.user))
            return mapped;
  return file.sliceOf(node, std::move(run));
}

static void hover(Server &server, bool triesRun, File &file,
                  const PositionParams &params, Reply reply) {
  Offset offset = server.positions(file).offsetOf(params.position);
  NodeRef node = file.document().nodeAt(offset);
  if (!node)
    return reply(nullptr);
  Offset inItem = offset - node->offset();
  // The project's tool takes no stand-ins.
  triesRun &= file.configuration().settings.tool.empty();
  std::optional<MappedSlice> mapped = sliceFor(
      file, *node, triesRun ? runToTranslateAt(node->item, inItem) : Run());
  if (!mapped)
    return reply(nullptr);

  server.ask(
      HoverQuery{std::move(mapped->slice), file.settingsForLowering(),
                 mapped->map.toSlice(*node, inItem),
                 file.crashesTranslator(*node)},
      std::move(reply),
      [&server, params, node, revision = node->revision, inItem,
       map = std::move(mapped->map)](Outcome<std::optional<Hover>> outcome,
                                     Reply reply) {
        File *file = server.workspace.find(params.uri);
        auto *found = std::get_if<std::optional<Hover>>(&outcome);
        if (!file || !node->isLive || !found || !*found)
          return reply(nullptr);

        Hover &result = **found;
        if (result.markdown.empty())
          return hover(server, /*triesRun=*/false, *file, params,
                       std::move(reply));
        json::Object answer;
        if (std::optional<Range> range = map.toDocument(result.range);
            range && node->revision == revision) {
          answer["range"] = server.positions(*file).rangeOf(*range);
          result.markdown += file->remarksAt(*node, node->offset() + inItem);
        }
        answer["contents"] =
            server.markup("textDocument.hover.contentFormat", result.markdown);
        reply(std::move(answer));
      });
}

void addHover(Server &server) {
  server.capabilities["hoverProvider"] = true;
  server.onDocumentRequest<PositionParams>(
      "textDocument/hover",
      std::bind_front(hover, std::ref(server), /*triesRun=*/true));
}

} // namespace llvmlsp
