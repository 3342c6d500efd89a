#include "Editing/Navigation/SourceText.h"
#include "Log/Explained.h"
#include "Lsp/Features/Features.h"
#include "Lsp/Features/Preview.h"
#include "Syntax/OpKinds.h"
#include "Workspace/TranslationScope.h"

namespace llvmlsp {

namespace {

void refuse(const Server &server, File &file, Range scope,
            const TranslateError &error, Reply &reply) {
  Preview::Obstacle obstacle = obstacleOf(server, file, scope, error);
  reply.fail(
      lsp::ErrorCode::RequestFailed,
      jsonText(
          (obstacle.range
               ? "line " + std::to_string(obstacle.range->start.line + 1) + ": "
               : "") +
          obstacle.message));
}

/// `then(answer, scope, Reply)` is called only for a success, on a text that
/// has not changed.
template <typename Query, typename Callback>
void askAbout(Server &server, File &file, TranslationScope scope,
              const Query &query, Priority priority, Reply reply,
              Callback then) {
  if (holdsFatalItem(file, scope.range))
    return refuse(server, file, scope.range, {"it cannot be translated safely"},
                  reply);
  scope.query = {};
  server.ask(
      query, std::move(reply),
      [&server, &file, text = file.watchText(), scope, then](auto outcome,
                                                             Reply reply) {
        if (text.expired())
          return reply.fail(lsp::ErrorCode::ContentModified,
                            "the document has changed");
        auto answer = orRefusal(std::move(outcome));
        scope.place(answer.status);
        if (answer.status.error)
          refuse(server, file, scope.range, *answer.status.error, reply);
        else
          then(std::move(answer), scope, std::move(reply));
      },
      priority);
}

void writeExplanation(json::OStream &out, const Server &server,
                      const File &file, const TranslationScope &scope,
                      const Explanation &all) {
  Positions positions = server.positions(file);
  LocationReader locations(file.document());
  out.attribute("notes",
                json::Array(llvm::map_range(all.status.notes, jsonText)));
  out.attributeArray("remarks", [&] {
    for (const Remark &remark : all.remarks)
      out.object([&] {
        writeRange(out, "range", positions.rangeOf(scope.place(remark.range)));
        out.attribute("kind", remark.kindName());
        out.attribute("pass", remark.pass);
        out.attribute("message", jsonText(remark.message));
        out.attribute("source", sourceToJSON(locations.sourceAt(
                                    scope.place(remark.range).begin)));
        if (remark.related)
          writeRange(out, "related",
                     positions.rangeOf(scope.place(*remark.related)));
      });
  });
  out.attributeArray("functions", [&] {
    for (Resources function : all.functions)
      out.object([&] {
        function.range = scope.place(function.range);
        writeRange(out, "range", positions.rangeOf(function.range));
        writeResources(out, function, file.document());
        out.attribute("summary", jsonText((originOf(function, file.document())
                                               ? "@" + function.name + ": "
                                               : "") +
                                          summaryOf(function)));
      });
  });
}

void explain(Server &server, File &file, const TranslateParams &params,
             Reply reply) {
  Offset offset = server.positions(file).offsetOf(
      params.position.value_or(lsp::Position()));
  Node *node = file.document().nodeAt(offset);
  std::optional<TranslationScope> scope =
      !params.isFunction                    ? moduleAt(file, offset)
      : node && node->item.kind == Item::Op ? functionScope(file, *node)
                                            : std::nullopt;
  if (!scope)
    return reply.fail(lsp::ErrorCode::RequestFailed,
                      "there is no function here that translates");
  ExplainQuery query = {std::move(scope->completeWithSources(
      file, {.optLevel = params.output.optLevel.value_or(2)}))};
  askAbout(server, file, std::move(*scope), query, Priority::Background,
           std::move(reply),
           [&server, &file](const Explanation &all,
                            const TranslationScope &scope, Reply reply) {
             reply.stream([&](json::OStream &out) {
               out.object([&] {
                 out.attribute("version", file.version);
                 writeExplanation(out, server, file, scope, all);
               });
             });
           });
}

using Steps = std::shared_ptr<std::vector<LlvmStep>>;

void listPasses(Server &server, const Steps &last, File &file,
                const TranslateParams &params, Reply reply) {
  Offset offset = server.positions(file).offsetOf(
      params.position.value_or(lsp::Position()));
  const Node *node = file.document().nodeAt(offset);
  if (!node || !isFunctionOp(node->item.opName()))
    return reply.fail(lsp::ErrorCode::RequestFailed,
                      "the cursor is in no function");
  TranslationScope scope = moduleAt(file, offset);
  LlvmPassesQuery query = passesQuery(
      file, *node, scope, params.output.optLevel.value_or(2), offset);
  askAbout(server, file, std::move(scope), query, Priority::Interactive,
           std::move(reply),
           [last, name = *query.source.symbol](
               LlvmPasses passes, const TranslationScope &, Reply reply) {
             *last = std::move(passes.steps);
             OpHistory fate = passes.fate.value_or(historyOfNoOp());
             reply.stream([&](json::OStream &out) {
               out.object([&] {
                 out.attribute("name", jsonText(name));
                 out.attributeArray("dumps", [&] {
                   for (size_t number = 1; number < last->size(); ++number)
                     out.object([&] { writeStep(out, *last, number, name); });
                 });
                 out.attribute(
                     "fate", json::Object{{"dump", fate.step},
                                          {"line", fate.line},
                                          {"lineAfter", lineAfter(*last, fate)},
                                          {"message", jsonText(fate.message)}});
               });
             });
           });
}

struct ChangeParams {
  uint64_t dump = 0;
};

bool fromJSON(const json::Value &value, ChangeParams &params, json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("dump", params.dump);
}

} // namespace

void addExplain(Server &server) {
  Steps last = std::make_shared<std::vector<LlvmStep>>();
  server.onDocumentRequest<TranslateParams>(
      "mlirLlvm/explain", std::bind_front(explain, std::ref(server)));
  server.onDocumentRequest<TranslateParams>(
      "mlirLlvm/llvmPasses",
      std::bind_front(listPasses, std::ref(server), last));
  server.onRequest<ChangeParams>(
      "mlirLlvm/llvmPassChange", [last](ChangeParams params, Reply reply) {
        if (params.dump == 0 || params.dump >= last->size())
          return reply.fail(lsp::ErrorCode::InvalidParams,
                            "the last list has no such pass");
        reply(json::Object{{"before", jsonText((*last)[params.dump - 1].text)},
                           {"after", jsonText((*last)[params.dump].text)}});
      });
}

} // namespace llvmlsp
