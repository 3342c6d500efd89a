#include "Lsp/Features/Editing/RunValues.h"
#include "Lsp/Features/Features.h"
#include "Lsp/Features/HoverTables.h"
#include "Syntax/Lexer.h"

namespace llvmlsp {
namespace {

/// What a table has for one place in its item.
struct Hover {
  Range highlight;
  std::string markdown;
  /// If there is an expansion, its answer goes between `markdown` and
  /// `afterExpansion`.
  std::optional<AsmExpansionQuery> expansion = {};
  std::string afterExpansion = {};
};

template <typename Entry>
const Entry *entryAt(const std::vector<Entry> &entries, Offset offset) {
  auto found = llvm::partition_point(
      entries, [&](const Entry &entry) { return entry.trigger.end <= offset; });
  return found != entries.end() && found->trigger.contains(offset) ? &*found
                                                                   : nullptr;
}

void appendParagraph(std::string &markdown, StringRef paragraph) {
  if (!markdown.empty() && !paragraph.empty())
    markdown += "\n\n";
  markdown += paragraph;
}

/// `offset` is inside `token`.
Hover hoverIn(const HoverTable &table, Offset offset, Range token) {
  const auto *repetition = entryAt(table.repetitions, offset);
  Offset shift =
      repetition ? repetition->trigger.begin - repetition->original : 0;
  const HoverTable::Entry *entry = entryAt(table.tokens, offset - shift);
  Hover hover = {entry ? entry->highlight.shifted(shift) : token, ""};
  if (!entry)
    entry = entryAt(table.ops, offset);
  if (!entry)
    return hover;

  for (const HoverTable::Piece &piece :
       ArrayRef(table.pieces)
           .slice(entry->pieces.begin, entry->pieces.size())) {
    std::string &out = hover.expansion ? hover.afterExpansion : hover.markdown;
    if (piece.expansion)
      hover.expansion = table.expansions[*piece.expansion];
    else if (piece.startsParagraph)
      appendParagraph(out, piece.text.in(table.strings));
    else
      out += piece.text.in(table.strings);
  }
  return hover;
}

/// Where a hover was asked for. The file may change before it is answered.
struct HoverRequest {
  std::string uri;
  NodeRef node;
  uint32_t revision;
  /// The offset is relative to the node's item.
  Offset offset;
};

void send(Server &server, const HoverRequest &request, Hover hover,
          Reply reply) {
  File *file = server.workspace.find(request.uri);
  const Node &node = *request.node;
  if (!file || !node.isLive || hover.markdown.empty())
    return reply(nullptr);

  json::Object answer;
  if (node.revision == request.revision) {
    answer["range"] =
        server.positions(*file).rangeOf(hover.highlight.shifted(node.offset()));
    hover.markdown += file->remarksAt(node, node.offset() + request.offset);
    std::string rounds =
        roundsAt(server, *file, node.offset() + request.offset);
    appendParagraph(rounds, hover.markdown);
    hover.markdown = std::move(rounds);
  }
  answer["contents"] =
      server.markup("textDocument.hover.contentFormat", hover.markdown);
  reply(std::move(answer));
}

void expandAndSend(Server &server, HoverRequest request, Hover hover,
                   Reply reply) {
  if (!hover.expansion)
    return send(server, request, std::move(hover), std::move(reply));
  AsmExpansionQuery query = std::move(*hover.expansion);
  server.ask(query, std::move(reply),
             [&server, request = std::move(request), hover = std::move(hover)](
                 Outcome<std::string> outcome, Reply reply) mutable {
               if (const auto *expanded = std::get_if<std::string>(&outcome))
                 appendParagraph(hover.markdown, *expanded);
               appendParagraph(hover.markdown, hover.afterExpansion);
               send(server, request, std::move(hover), std::move(reply));
             });
}

void hover(Server &server, HoverTables &tables, File &file,
           const PositionParams &params, Reply reply) {
  Offset offset = server.positions(file).offsetOf(params.position);
  NodeRef node = file.document().nodeAt(offset);
  if (!node || node->item.kind == Item::Foreign)
    return reply(nullptr);
  offset -= node->offset();
  std::optional<Token> token = tokenAt(node->item.text, offset);
  if (!token || token->is(Token::Comment))
    return reply(nullptr);

  tables.withTableOf(
      file, *node, std::move(reply),
      [&server,
       request = HoverRequest{params.uri, node, node->revision, offset},
       range = token->range()](const HoverTable &table, Reply reply) {
        // The cursor may be just after the token.
        expandAndSend(
            server, request,
            hoverIn(table, std::min(request.offset, range.end - 1), range),
            std::move(reply));
      });
}

} // namespace

void addHover(Server &server) {
  auto tables = std::make_shared<HoverTables>(server);
  server.workspace.onClosing.emplace_back(
      [tables](File &file) { tables->forget(file); });
  server.capabilities["hoverProvider"] = true;
  server.onDocumentRequest<PositionParams>(
      "textDocument/hover",
      [&server, tables](File &file, const PositionParams &params, Reply reply) {
        hover(server, *tables, file, params, std::move(reply));
      });
}

} // namespace llvmlsp
