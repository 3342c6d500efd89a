#include "Editing/Layout/Highlighting.h"
#include "Lsp/ChunkedReply.h"
#include "Lsp/Features/Editing/Editing.h"

namespace llvmlsp {
namespace {

/// In the order of `Highlight::Kind`.
constexpr std::array kTokenTypes = {"keyword",       "variable",   "parameter",
                                    "label",         "function",   "namespace",
                                    "type",          "macro",      "property",
                                    "typeParameter", "enumMember", "regexp"};
static_assert(kTokenTypes.size() == Highlight::Regex + 1);

class TokenWriter : public ChunkedWriter {
public:
  TokenWriter(const Server &server, const File &file, Range range,
              json::OStream &out)
      : encoding(server.encoding), positions(server.positions(file)),
        range(range), checks(findCheckHighlights(file.document())), out(out) {
    out.objectBegin();
    out.attributeBegin("data");
    out.arrayBegin();
  }
  ~TokenWriter() override {
    out.arrayEnd();
    out.attributeEnd();
    out.objectEnd();
  }

  void write(Node &node) override {
    // A copy of the item costs less than a search of the document for each
    // token.
    Offset base = node.offset();
    TextPositions inItem(node.item.text, encoding, positions.positionOf(base));
    std::vector<Highlight> found = findHighlights(node, range);
    addCheckHighlights(found, node, range, checks);
    for (const Highlight &each : found) {
      auto [start, end] = inItem.rangeOf(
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

private:
  Encoding encoding;
  Positions positions;
  Range range;
  std::vector<Highlight> checks;
  json::OStream &out;
  lsp::Position last;
};

} // namespace

void addSemanticTokens(Server &server) {
  server.capabilities["semanticTokensProvider"] = json::Object{
      {"legend", json::Object{{"tokenTypes", json::Array(kTokenTypes)},
                              {"tokenModifiers", json::Array{"declaration"}}}},
      {"full", true},
      {"range", true}};
  addChunkedMethod(server, "textDocument/semanticTokens/full",
                   [&server](const File &file, json::OStream &out) {
                     return std::make_unique<TokenWriter>(
                         server, file, Range{0, file.document().size()}, out);
                   });
  server.onDocumentRequest<RangeParams>(
      "textDocument/semanticTokens/range",
      [&server](File &file, const RangeParams &params, Reply reply) {
        Range range = server.positions(file).rangeOf(params.range);
        reply.stream([&](json::OStream &out) {
          TokenWriter writer(server, file, range, out);
          forEachNodeIn(file.document(), range,
                        [&](Node &node) { writer.write(node); });
        });
      });
}

} // namespace llvmlsp
