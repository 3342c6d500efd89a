#include "Editing/Completion/Plan.h"
#include "Lsp/Features/Editing/Editing.h"

namespace llvmlsp {
namespace {

using ItemKind = lsp::CompletionItemKind;

/// In the order of `Completion::Kind`.
constexpr std::array kItemKinds = {ItemKind::Module,   ItemKind::Operator,
                                   ItemKind::Variable, ItemKind::Reference,
                                   ItemKind::Function, ItemKind::Constant,
                                   ItemKind::Struct,   ItemKind::Value,
                                   ItemKind::Property, ItemKind::Keyword};
/// For a client that knows only those of the protocol's first version.
constexpr std::array kOlderKinds = {ItemKind::Module,   ItemKind::Method,
                                    ItemKind::Variable, ItemKind::Reference,
                                    ItemKind::Function, ItemKind::Variable,
                                    ItemKind::Class,    ItemKind::Value,
                                    ItemKind::Property, ItemKind::Keyword};
static_assert(kOlderKinds.size() == kItemKinds.size());
static_assert(kItemKinds.size() == Completion::Keyword + 1);

/// The text that a completion takes the place of.
struct CompletionRanges {
  /// Up to the cursor, so that nothing after it is lost.
  lsp::Range insert;
  /// To the end of the word, for a client that lets the user choose.
  std::optional<lsp::Range> replace;
};

bool clientTakes(const Server &server, StringRef feature) {
  return server.clientSupports(
      ("textDocument.completion.completionItem." + feature).str());
}

void writeChoice(json::OStream &out, StringRef label, StringRef newText,
                 size_t rank, const CompletionRanges &ranges) {
  out.attribute("label", label);
  out.attribute("sortText", llvm::formatv("{0,0+4}", rank).str());
  out.attributeObject("textEdit", [&] {
    writeRange(out, ranges.replace ? "insert" : "range", ranges.insert);
    if (ranges.replace)
      writeRange(out, "replace", *ranges.replace);
    out.attribute("newText", newText);
  });
}

void writeItem(const Server &server, json::OStream &out,
               const Completion &completion, size_t rank,
               const CompletionRanges &ranges) {
  std::string text = jsonText(completion.text);
  writeChoice(out, text, text, rank, ranges);
  out.attribute(
      "kind",
      server.knownKind("textDocument.completion.completionItemKind.valueSet",
                       static_cast<int>(kItemKinds[completion.kind]),
                       static_cast<int>(kOlderKinds[completion.kind])));
  if (!completion.detail.empty())
    out.attribute("detail", jsonText(completion.detail));
  if (!completion.documentation.empty())
    out.attribute(
        "documentation",
        server.markup(
            "textDocument.completion.completionItem.documentationFormat",
            completion.documentation));
}

void writeSnippet(json::OStream &out, const OfferedSnippet &snippet,
                  size_t rank, const CompletionRanges &ranges) {
  writeChoice(out, snippet.name, snippet.body, rank, ranges);
  out.attribute("kind", static_cast<int>(ItemKind::Snippet));
  out.attribute("insertTextFormat",
                static_cast<int>(lsp::InsertTextFormat::Snippet));
  out.attribute("detail", snippet.summary);
}

void replyWithList(const Server &server, CompletionPlan &plan,
                   const CompletionRanges &ranges, Completions answers,
                   Reply reply) {
  Completions all = finishCompletion(plan, std::move(answers));
  reply.stream([&](json::OStream &out) {
    out.object([&] {
      out.attribute("isIncomplete", plan.isIncomplete);
      out.attributeArray("items", [&] {
        size_t rank = 0;
        for (const Completion &each : all)
          out.object([&] { writeItem(server, out, each, rank++, ranges); });
        for (const OfferedSnippet &each : plan.snippets)
          out.object([&] { writeSnippet(out, each, rank++, ranges); });
      });
    });
  });
}

void complete(Server &server, File &file, const PositionParams &params,
              Reply reply) {
  Positions positions = server.positions(file);
  Offset cursor = positions.offsetOf(params.position);
  CompletionPlan plan =
      planCompletion(file.document(), cursor, file.mlirVersion());
  CompletionRanges ranges = {
      positions.rangeOf(Range{plan.replaced.begin, cursor}), {}};
  if (plan.replaced.end > cursor && clientTakes(server, "insertReplaceSupport"))
    ranges.replace = positions.rangeOf(plan.replaced);
  if (!clientTakes(server, "snippetSupport"))
    plan.snippets.clear();
  if (!plan.question)
    return replyWithList(server, plan, ranges, {}, std::move(reply));

  CompletionQuery query = {*plan.question, Slice::whole(""),
                           file.configuration().settings};
  if (file.mlirVersion() != MlirVersion::kOwn)
    query.settings.mlirVersion = file.mlirVersion();
  if (std::optional<MappedSlice> mapped =
          plan.context ? file.sliceOf(*plan.context, plan.run) : std::nullopt) {
    query.slice = std::move(mapped->slice);
    query.offset = mapped->map.toSlice(
        *plan.context, plan.replaced.begin - plan.context->offset());
  }
  server.ask(query, std::move(reply),
             [&server, plan = std::move(plan),
              ranges](Outcome<Completions> outcome, Reply reply) mutable {
               // If MLIR crashed, the text still has its names to offer.
               auto *answers = std::get_if<Completions>(&outcome);
               replyWithList(server, plan, ranges,
                             answers ? std::move(*answers) : Completions(),
                             std::move(reply));
             });
}

} // namespace

void addCompletion(Server &server) {
  server.capabilities["completionProvider"] =
      json::Object{{"triggerCharacters",
                    {".", "%", "^", "@", "!", "#", "\"", "+", "~", "<"}}};
  server.onDocumentRequest<PositionParams>(
      "textDocument/completion", std::bind_front(complete, std::ref(server)));
}

} // namespace llvmlsp
