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

void writeItem(const Server &server, json::OStream &out,
               const Completion &completion, size_t rank, lsp::Range replaced) {
  std::string text = jsonText(completion.text);
  out.attribute("label", text);
  out.attribute(
      "kind",
      server.knownKind("textDocument.completion.completionItemKind.valueSet",
                       static_cast<int>(kItemKinds[completion.kind]),
                       static_cast<int>(kOlderKinds[completion.kind])));
  out.attribute("sortText", llvm::formatv("{0,0+4}", rank).str());
  out.attributeObject("textEdit", [&] {
    writeRange(out, "range", replaced);
    out.attribute("newText", text);
  });
  if (!completion.detail.empty())
    out.attribute("detail", jsonText(completion.detail));
  if (!completion.documentation.empty())
    out.attribute(
        "documentation",
        server.markup(
            "textDocument.completion.completionItem.documentationFormat",
            completion.documentation));
}

void replyWithList(const Server &server, CompletionPlan &plan,
                   lsp::Range replaced, Completions answers, Reply reply) {
  Completions all = finishCompletion(plan, std::move(answers));
  reply.stream([&](json::OStream &out) {
    out.object([&] {
      out.attribute("isIncomplete", plan.isIncomplete);
      out.attributeArray("items", [&] {
        for (size_t rank = 0; rank < all.size(); ++rank)
          out.object(
              [&] { writeItem(server, out, all[rank], rank, replaced); });
      });
    });
  });
}

void complete(Server &server, File &file, const PositionParams &params,
              Reply reply) {
  Positions positions = server.positions(file);
  CompletionPlan plan = planCompletion(
      file.document(), positions.offsetOf(params.position), file.mlirVersion());
  lsp::Range replaced = positions.rangeOf(plan.replaced);
  if (!plan.question)
    return replyWithList(server, plan, replaced, {}, std::move(reply));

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
              replaced](Outcome<Completions> outcome, Reply reply) mutable {
               // If MLIR crashed, the text still has its names to offer.
               auto *answers = std::get_if<Completions>(&outcome);
               replyWithList(server, plan, replaced,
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
