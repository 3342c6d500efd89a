#include "lib/Query/Layout/Highlighting.h"
#include "server/Lsp/Features/Editing/Editing.h"

namespace llvmlsp {
namespace {

/// In the order of `Highlight::Kind`.
constexpr std::array kTokenTypes = {"keyword",       "variable",  "parameter",
                                    "label",         "function",  "namespace",
                                    "type",          "macro",     "property",
                                    "typeParameter", "enumMember"};
static_assert(kTokenTypes.size() == Highlight::AsmConstraint + 1);

void writeData(json::OStream &out, const Server &server, const File &file,
               Range range) {
  const Document &document = file.document();
  // One pass over a copy costs less than a search of the document for each
  // token.
  uint32_t firstLine = document.lineAt(range.begin);
  Offset base = document.lineStart(firstLine);
  FixedPositions positions(
      document.text({base, document.lineRange(document.lineAt(range.end)).end}),
      server.encoding, {static_cast<int>(firstLine), 0});

  lsp::Position last;
  for (const Highlight &each : findHighlights(document, range)) {
    auto [start, end] = positions.rangeOf(
        Range::sized(each.range.begin - base, each.range.size()));
    for (int number :
         {start.line - last.line,
          start.character - (start.line == last.line ? last.character : 0),
          end.character - start.character, int{each.kind},
          int{each.isDefinition}})
      out.value(number);
    last = start;
  }
}

void replyWithTokens(const Server &server, const File &file, Range range,
                     Reply reply) {
  reply.stream([&](json::OStream &out) {
    out.object([&] {
      out.attributeArray("data", [&] { writeData(out, server, file, range); });
    });
  });
}

} // namespace

void addSemanticTokens(Server &server) {
  server.capabilities["semanticTokensProvider"] = json::Object{
      {"legend", json::Object{{"tokenTypes", json::Array(kTokenTypes)},
                              {"tokenModifiers", json::Array{"declaration"}}}},
      {"full", true},
      {"range", true}};
  server.onDocumentRequest<DocumentParams>(
      "textDocument/semanticTokens/full",
      [&server](File &file, const DocumentParams &, Reply reply) {
        replyWithTokens(server, file, {0, file.document().size()},
                        std::move(reply));
      });
  server.onDocumentRequest<RangeParams>(
      "textDocument/semanticTokens/range",
      [&server](File &file, const RangeParams &params, Reply reply) {
        replyWithTokens(server, file,
                        server.positions(file).rangeOf(params.range),
                        std::move(reply));
      });
}

} // namespace llvmlsp
