#include "Lsp/Features/Preview.h"

#include "Lsp/Features/ModulePreview.h"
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
      !mapper.map("hideDebugInfo", hidesDebugInfo) ||
      !mapper.map("since", params.since))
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
    if (id)
      out.attribute("id", *id);
    if (patch)
      out.attributeObject("patch", [&] {
        for (auto [key, span] :
             {std::pair("source", patch->source), {"target", patch->target}})
          out.attribute(key, json::Object{{"start", span.start},
                                          {"removed", span.removed},
                                          {"added", span.added}});
      });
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

struct Previews::Job {
  TranslateParams params;
  Range range;
  std::string view;
  Preview preview;
  Callback done;
};

/// Puts the best words to a failure, and keeps or fetches the last good text.
void Previews::conclude(Job &job, Reply reply) {
  Preview &preview = job.preview;
  if (File *file = server.workspace.find(job.params.uri)) {
    if (preview.obstacle && preview.obstacle->reason == "source" &&
        file->version == preview.version)
      preview.obstacle =
          knownError(server, *file, job.range).value_or(*preview.obstacle);
    std::shared_ptr<ModulePreview> large = largeModules.lookup(file->name);
    // Such a one holds the last good text itself.
    if (preview.obstacle && large && large->view == job.view)
      preview.text =
          job.params.since == large->preview.id ? "" : large->preview.text;
    else if (!preview.id)
      exchangeText(file->name, job.view, preview);
  }
  job.done(preview, std::move(reply));
}

void Previews::translateWhole(File &file, Job job, Reply reply) {
  const Document &document = file.document();
  Offset offset = job.params.position
                      ? server.positions(file).offsetOf(*job.params.position)
                      : 0;
  TranslationScope scope =
      job.params.isFunction
          ? *functionScope(file, *document.nodeBeingTyped(offset))
          : moduleAt(file, offset);
  SentText source = {TextPositions(document.text(job.range), server.encoding,
                                   job.preview.extent->start),
                     scope.start};
  std::shared_ptr<ModulePreview> kept =
      job.params.isFunction
          ? nullptr
          : ModulePreview::toKeep(file, job.range, job.params.output);
  const TranslateQuery &query =
      scope.completeWithSources(file, job.params.output);
  server.ask(query, std::move(reply),
             [this, kept, source = std::move(source), job = std::move(job)](
                 Outcome<Translated> outcome, Reply reply) mutable {
               fill(job.preview, orRefusal(std::move(outcome)), source,
                    server.encoding);
               if (kept && !job.preview.obstacle && job.preview.notes.empty() &&
                   server.workspace.find(job.params.uri)) {
                 job.preview.id = ++lastId;
                 kept->preview = job.preview;
                 kept->view = job.view;
                 largeModules[job.params.uri] = kept;
               }
               conclude(job, std::move(reply));
             });
}

void Previews::translateEdit(File &file, Job job, Reply reply) {
  std::shared_ptr<ModulePreview> kept =
      job.params.isFunction ? nullptr : largeModules.lookup(file.name);
  std::optional<ModulePreview::Edit> found =
      kept ? kept->editSince(file, job.range, job.params.output) : std::nullopt;
  if (!found)
    return translateWhole(file, std::move(job), std::move(reply));
  auto edit = std::make_shared<ModulePreview::Edit>(std::move(*found));
  SentText source = {TextPositions(file.document().text(edit->now.range),
                                   server.encoding, {edit->lines.start, 0}),
                     edit->now.start};

  auto splice = [this, kept, edit, id = kept->preview.id,
                 source = std::move(source), job = std::move(job)](
                    Translated before, Translated after, Reply reply) mutable {
    Preview &preview = job.preview;
    fill(preview, std::move(after), source, server.encoding);
    if (preview.obstacle)
      return conclude(job, std::move(reply));
    // Another request may have moved it on meanwhile.
    if (kept->preview.id != id || !preview.notes.empty() ||
        !kept->apply(*edit, before.listing.text, preview)) {
      largeModules.erase(job.params.uri);
      if (File *file = server.findOrFail(job.params.uri, reply))
        translate(*file, job.params, std::move(reply), std::move(job.done));
      return;
    }
    preview.id = kept->preview.id = ++lastId;
    if (job.params.since != id) {
      preview.patch.reset();
      preview.text = kept->preview.text;
      preview.links = kept->preview.links;
    }
    conclude(job, std::move(reply));
  };
  server.ask(
      edit->before, std::move(reply),
      [this, edit, splice = std::move(splice)](Outcome<Translated> before,
                                               Reply reply) mutable {
        server.ask(edit->now.query, std::move(reply),
                   [before = orRefusal(std::move(before)),
                    splice = std::move(splice)](Outcome<Translated> after,
                                                Reply reply) mutable {
                     splice(std::move(before), orRefusal(std::move(after)),
                            std::move(reply));
                   });
      });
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
    for (const ModuleExtent &part : modulesIn(document, range))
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
    Job job = {params, range, view, std::move(preview), std::move(done)};
    return conclude(job, std::move(reply));
  }

  translateEdit(file,
                {params, range, view, std::move(preview), std::move(done)},
                std::move(reply));
}

} // namespace llvmlsp
