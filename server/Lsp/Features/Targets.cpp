#include "Lsp/Features/Features.h"
#include "Messages/Target.h"
#include "Workspace/TranslationScope.h"

namespace llvmlsp {
namespace {

struct TargetParams : DocumentParams {
  std::optional<lsp::Position> position;
};

bool fromJSON(const json::Value &value, TargetParams &params, json::Path path) {
  return fromJSON(value, static_cast<DocumentParams &>(params), path) &&
         json::ObjectMapper(value, path).map("position", params.position);
}

void target(Server &server, File &file, const TargetParams &params,
            Reply reply) {
  Node *container = containerAt(file.document(),
                                server.positions(file).offsetOf(
                                    params.position.value_or(lsp::Position())));
  std::optional<MappedSlice> mapped =
      container ? file.sliceOf(*container) : std::nullopt;
  TargetQuery query = {mapped ? std::move(mapped->slice) : Slice::whole(""),
                       file.configuration().settings};
  server.ask(query, std::move(reply),
             [project = file.configuration().tripleFrom](
                 Outcome<Target> outcome, Reply reply) {
               if (const auto *death = std::get_if<Death>(&outcome))
                 return reply.fail(lsp::ErrorCode::RequestFailed,
                                   describe(*death));
               const auto &found = std::get<Target>(outcome);
               constexpr std::array kOrigins = {"none", "module", "settings"};
               json::Object result{{"origin", kOrigins[found.origin]}};
               // To a client that knows of no project file, that is a setting
               // too.
               if (found.origin != Target::FromModule && !project.empty())
                 result["projectFile"] = jsonText(project);
               if (!found.triple.empty())
                 result["triple"] = jsonText(found.triple);
               if (!found.cpu.empty())
                 result["cpu"] = jsonText(found.cpu);
               reply(std::move(result));
             });
}

struct TripleParams {
  std::string triple;
};

bool fromJSON(const json::Value &value, TripleParams &params, json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("triple", params.triple);
}

void checkTriple(Server &server, const TripleParams &params, Reply reply) {
  server.ask(
      SettingsQuery{{params.triple}}, std::move(reply),
      [](const Outcome<std::vector<SettingFault>> &outcome, Reply reply) {
        if (const auto *death = std::get_if<Death>(&outcome))
          return reply.fail(lsp::ErrorCode::RequestFailed, describe(*death));
        json::Object result;
        for (const SettingFault &fault : std::get<0>(outcome))
          result["fault"] = jsonText(fault.message);
        reply(std::move(result));
      });
}

void targets(Server &server, lsp::NoParams, Reply reply) {
  server.ask(ArchitecturesQuery{}, std::move(reply),
             [](Outcome<std::vector<Architecture>> outcome, Reply reply) {
               if (const auto *death = std::get_if<Death>(&outcome))
                 return reply.fail(lsp::ErrorCode::RequestFailed,
                                   describe(*death));
               json::Array list;
               for (const Architecture &each : std::get<0>(outcome))
                 list.push_back(json::Object{
                     {"name", each.name}, {"description", each.description}});
               reply(std::move(list));
             });
}

} // namespace

void addTargets(Server &server) {
  server.onDocumentRequest<TargetParams>(
      "mlirLlvm/target", std::bind_front(target, std::ref(server)));
  server.onRequest<TripleParams>(
      "mlirLlvm/checkTriple", std::bind_front(checkTriple, std::ref(server)));
  server.onRequest<lsp::NoParams>("mlirLlvm/targets",
                                  std::bind_front(targets, std::ref(server)));
}

} // namespace llvmlsp
