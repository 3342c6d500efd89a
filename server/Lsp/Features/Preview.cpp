#include "Lsp/Features/Preview.h"

#include "Workspace/TranslationScope.h"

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

void Preview::send(Reply reply) const {
  reply.stream([&](json::OStream &out) {
    out.objectBegin();
    out.attribute("version", version);
    out.attribute("stale", obstacle.has_value());
    out.attribute("text", jsonText(text));
    out.attribute("notes", json::Array(llvm::map_range(notes, jsonText)));
    if (extent)
      writeRange(out, "extent", *extent);
    out.attribute("nested", json::Array(nested));
    if (name)
      out.attribute("name", jsonText(*name));
    if (obstacle)
      out.attributeObject("error", [&] {
        out.attribute("reason", obstacle->reason);
        out.attribute("message", jsonText(obstacle->message));
        if (obstacle->range)
          writeRange(out, "range", *obstacle->range);
      });
    out.attributeArray("mappings", [&] {
      for (const Link &link : links)
        out.object([&] {
          writeRange(out, "source", link.source);
          writeRange(out, "target", link.target);
        });
    });
    out.objectEnd();
  });
}

namespace {

/// The first error in `range`, which is better placed and worded than the
/// toolchain's own account of why it does not translate.
std::optional<Preview::Obstacle> knownError(const Server &server, File &file,
                                            Range range) {
  for (const Diagnostic &diagnostic : file.diagnostics())
    if (const Finding &finding = diagnostic.finding;
        severityOf(finding.code) == Severity::Error &&
        range.touches(finding.range.begin))
      return {{finding.message, server.positions(file).rangeOf(finding.range)}};
  return std::nullopt;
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

/// The text that was sent to a worker, which edits since then do not reach.
struct SentText {
  TextPositions positions;
  /// Where it starts in the slice.
  Offset start;

  std::optional<lsp::Range> rangeOf(Range inSlice) const {
    if (!Range::sized(start, positions.text().size()).contains(inSlice))
      return std::nullopt;
    return positions.rangeOf({inSlice.begin - start, inSlice.end - start});
  }
};

void fill(Preview &preview, Translated translated, const SentText &source,
          Encoding encoding) {
  if (const std::optional<TranslateError> &error = translated.status.error) {
    preview.obstacle = {
        error->message,
        error->range ? source.rangeOf(*error->range) : std::nullopt,
        error->reason == TranslateError::NoTarget ? "no-target" : "source"};
    return;
  }
  preview.text = translated.listing.text;
  preview.notes = std::move(translated.status.notes);
  if (!translated.status.omissions.empty())
    preview.notes.emplace_back(
        "Nested modules are left out; put the cursor in one to see it.");
  TextPositions target(std::move(translated.listing.text), encoding);
  for (const Mapping &mapping : translated.listing.mappings)
    if (std::optional<lsp::Range> from = source.rangeOf(mapping.source))
      preview.links.push_back({*from, target.rangeOf(mapping.target)});
}

} // namespace

Preview::Obstacle obstacleOf(const Server &server, File &file, Range scope,
                             const TranslateError &error) {
  if (error.reason == TranslateError::NoTarget)
    return {error.message, std::nullopt, "no-target"};
  return knownError(server, file, scope)
      .value_or(Preview::Obstacle{
          error.message,
          error.range
              ? std::optional(server.positions(file).rangeOf(*error.range))
              : std::nullopt});
}

void Previews::exchangeText(StringRef uri, StringRef view, Preview &preview) {
  constexpr size_t kViewsKept = 4;
  std::vector<Kept> &views = lastGood[uri];
  auto kept = std::ranges::find(views, view, &Kept::view);
  if (preview.obstacle) {
    preview.text = kept == views.end() ? "" : kept->text;
    return;
  }
  if (kept != views.end())
    views.erase(kept);
  else if (views.size() == kViewsKept)
    views.erase(views.begin());
  views.push_back({view.str(), preview.text});
}

void Previews::translate(File &file, const TranslateParams &params, Reply reply,
                         Callback done) {
  const Document &document = file.document();
  Positions positions = server.positions(file);
  Offset offset = params.position ? positions.offsetOf(*params.position) : 0;
  Node *node = document.nodeBeingTyped(offset);
  Preview preview = {file.version};
  if (params.isFunction && (!node || node->item.kind != Item::Op)) {
    preview.obstacle = {"the cursor is in no function or global", std::nullopt,
                        "no-function"};
    return done(preview, std::move(reply));
  }

  std::optional<TranslationScope> scope =
      params.isFunction ? functionScope(file, *node) : moduleAt(file, offset);
  Range range = scope ? scope->range : node->range();
  if (params.isFunction)
    preview.name = node->item.symbolName().value_or("");
  preview.extent = positions.rangeOf(range);
  if (!params.isFunction)
    for (const Part &part : partsIn(document, range))
      if (!part.title.empty() && (!scope->query.focus || part.range != range))
        preview.nested.push_back(positions.rangeOf(part.range));
  std::string view = viewOf(node, scope ? scope->name : *preview.name, params);
  if (!scope || holdsFatalItem(file, range)) {
    // Without a scope, the fault may lie in an alias anywhere.
    preview.obstacle = knownError(server, file, range);
    if (!preview.obstacle)
      preview.obstacle =
          knownError(server, file, {0, document.size()})
              .value_or(Preview::Obstacle{"it cannot be parsed"});
    exchangeText(file.name, view, preview);
    return done(preview, std::move(reply));
  }

  TranslateQuery &query = scope->completeWithSources(file, params.output);
  SentText source = {TextPositions(document.text(range), server.encoding,
                                   preview.extent->start),
                     scope->start};
  server.ask(
      query, std::move(reply),
      [this, uri = file.name, range, view, source = std::move(source),
       preview = std::move(preview), done = std::move(done)](
          Outcome<Translated> outcome, Reply reply) mutable {
        fill(preview, orRefusal(std::move(outcome)), source, server.encoding);
        if (File *file = server.workspace.find(uri)) {
          if (preview.obstacle && preview.obstacle->reason == "source" &&
              file->version == preview.version)
            preview.obstacle =
                knownError(server, *file, range).value_or(*preview.obstacle);
          exchangeText(uri, view, preview);
        }
        done(preview, std::move(reply));
      });
}

} // namespace llvmlsp
