#include "server/Lsp/Features/Preview.h"

#include "server/Workspace/Extent.h"

namespace llvmlsp {

bool fromJSON(const json::Value &value, TranslateParams &params,
              json::Path path) {
  if (!fromJSON(value, static_cast<DocumentParams &>(params), path))
    return false;
  json::ObjectMapper mapper(value, path);
  std::optional<std::string> scope, emit;
  std::optional<int64_t> level;
  std::optional<bool> hidesDebugInfo;
  if (!mapper.map("scope", scope) || !mapper.map("position", params.position) ||
      !mapper.map("emit", emit) || !mapper.map("optLevel", level) ||
      !mapper.map("hideDebugInfo", hidesDebugInfo))
    return false;

  auto refuse = [&](llvm::StringLiteral field, llvm::StringLiteral message) {
    path.field(field).report(message);
    return false;
  };
  params.isFunction = scope == "function";
  if (scope && !params.isFunction && scope != "module")
    return refuse("scope", R"(expected "module" or "function")");
  if (params.isFunction && !params.position)
    return refuse("position", "expected a position in the function");
  if (emit && emit != "asm" && emit != "llvm")
    return refuse("emit", R"(expected "llvm" or "asm")");
  if (level && (*level < 0 || *level > 3))
    return refuse("optLevel", "expected 0, 1, 2 or 3");
  params.output = {emit == "asm", level, hidesDebugInfo.value_or(false)};
  return true;
}

namespace {

json::Object errorToJSON(StringRef reason, StringRef message,
                         std::optional<lsp::Range> range = {}) {
  json::Object error{{"reason", reason}, {"message", jsonText(message)}};
  if (range)
    error["range"] = *range;
  return error;
}

/// The first error in `range`, which is better placed and worded than the
/// toolchain's own account of why it does not translate.
std::optional<json::Object> knownError(const Server &server, File &file,
                                       Range range) {
  for (const Diagnostic &diagnostic : file.diagnostics())
    if (const Finding &finding = diagnostic.finding;
        severityOf(finding.code) == Severity::Error &&
        range.touches(finding.range.begin))
      return errorToJSON("source", finding.message,
                         server.positions(file).rangeOf(finding.range));
  return std::nullopt;
}

bool holdsFatalItem(const File &file, Range range) {
  const Node *node = file.document().nodeAt(range.begin);
  for (Offset at = range.begin; node && at < range.end; node = node->next()) {
    if (node->item.tooDeep || file.isFatal(*node))
      return true;
    at += node->item.text.size();
  }
  return false;
}

/// Names what is shown, in a way that survives edits.
std::string viewOf(const Node *node, StringRef name,
                   const TranslateParams &params) {
  const Output &output = params.output;
  const Node *marker = node ? node->scope->chunk->split : nullptr;
  return llvm::formatv("{0} {1} {2} {3} {4} {5}",
                       static_cast<const void *>(marker), params.isFunction,
                       output.isAssembly,
                       output.optLevel ? std::to_string(*output.optLevel) : "",
                       output.hidesDebugInfo, name);
}

json::Array mappingsToJSON(ArrayRef<Mapping> mappings, Offset start,
                           const FixedPositions &source,
                           const FixedPositions &target) {
  json::Array list;
  for (const Mapping &mapping : mappings)
    if (Range::sized(start, source.text().size()).contains(mapping.source))
      list.push_back(json::Object{
          {"source", source.rangeOf(mapping.source.shifted(-start))},
          {"target", target.rangeOf(mapping.target)}});
  return list;
}

} // namespace

void Previews::keep(StringRef uri, Kept kept) {
  constexpr size_t kViewsKept = 4;
  std::vector<Kept> &views = lastGood[uri];
  llvm::erase_if(views,
                 [&](const Kept &other) { return other.view == kept.view; });
  if (views.size() == kViewsKept)
    views.erase(views.begin());
  views.push_back(std::move(kept));
}

json::Object Previews::staleResult(StringRef uri, StringRef view,
                                   json::Object result, json::Object error) {
  result["text"] = "";
  if (auto views = lastGood.find(uri); views != lastGood.end())
    for (const Kept &kept : views->second)
      if (kept.view == view)
        result["text"] = jsonText(kept.text);
  result["stale"] = true;
  result["mappings"] = json::Array();
  result["notes"] = json::Array();
  result["error"] = std::move(error);
  return result;
}

void Previews::translate(File &file, const TranslateParams &params, Reply reply,
                         Callback done) {
  const Document &document = file.document();
  Positions positions = server.positions(file);
  Offset offset = params.position ? positions.offsetOf(*params.position) : 0;
  Node *node = document.nodeAt(offset);
  json::Object result{{"version", file.version}};
  if (params.isFunction && (!node || node->item.kind != Item::Op))
    return done(
        staleResult(file.name, "", std::move(result),
                    errorToJSON("no-function",
                                "the cursor is in no function or global")),
        std::move(reply));

  std::optional<Extent> extent =
      params.isFunction ? functionExtent(file, *node) : moduleAt(file, offset);
  Range range = extent ? extent->range : node->range();
  std::string name =
      extent ? extent->name : node->item.symbolName().value_or("");
  std::string view = viewOf(node, name, params);
  result["extent"] = positions.rangeOf(range);
  if (params.isFunction)
    result["name"] = jsonText(name);
  if (!extent || holdsFatalItem(file, range)) {
    auto error =
        knownError(server, file, extent ? range : Range{0, document.size()});
    return done(staleResult(file.name, view, std::move(result),
                            error.value_or(
                                errorToJSON("source", "it cannot be parsed"))),
                std::move(reply));
  }

  TranslateQuery &query = extent->query;
  query.settings = server.workspace.engine.settings;
  query.output = params.output;
  query.fileName = file.name;
  query.isPreview = true;
  server.ask(
      query, budgetFor(query), std::move(reply),
      [this, uri = file.name, version = file.version, range, view,
       start = extent->start,
       source = FixedPositions(document.text(range), server.encoding,
                               positions.positionOf(range.begin)),
       result = std::move(result), done = std::move(done)](
          Outcome<Translated> outcome, Reply reply) mutable {
        if (const auto *death = std::get_if<Death>(&outcome))
          outcome = Translated{.error = TranslateError{describe(*death)}};
        auto &translated = std::get<Translated>(outcome);
        File *file = server.workspace.find(uri);

        if (const std::optional<TranslateError> &error = translated.error) {
          bool needsTarget = error->reason == TranslateError::NoTarget;
          std::optional<json::Object> known;
          if (file && file->version == version && !needsTarget)
            known = knownError(server, *file, range);
          std::optional<lsp::Range> place;
          if (error->range &&
              Range::sized(start, range.size()).contains(*error->range))
            place = source.rangeOf(error->range->shifted(-start));
          return done(staleResult(uri, view, std::move(result),
                                  known.value_or(errorToJSON(
                                      needsTarget ? "no-target" : "source",
                                      error->message, place))),
                      std::move(reply));
        }

        FixedPositions target(std::move(translated.listing.text),
                              server.encoding);
        result["text"] = jsonText(target.text());
        result["stale"] = false;
        result["mappings"] =
            mappingsToJSON(translated.listing.mappings, start, source, target);
        result["notes"] =
            json::Array(llvm::map_range(translated.notes, jsonText));
        if (file)
          keep(uri, {view, target.text().str()});
        done(std::move(result), std::move(reply));
      });
}

} // namespace llvmlsp
