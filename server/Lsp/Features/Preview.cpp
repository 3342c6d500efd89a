#include "Lsp/Features/Preview.h"

#include "Lsp/Features/PreviewGaps.h"
#include "Lsp/Features/PreviewPatch.h"
#include "Workspace/CursorParts.h"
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
    out.attributeArray("gaps", [&] {
      for (const LeftOut &gap : gaps)
        out.object([&] {
          writeRange(out, "range", gap.range);
          out.attribute("message", jsonText(gap.message));
        });
    });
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

/// Returns the first error in `range`, which is better placed and worded than
/// the toolchain's own account of why it does not translate.
std::optional<Preview::Obstacle> knownError(const Server &server, File &file,
                                            Range range) {
  for (const Diagnostic &diagnostic : file.diagnostics())
    if (const Finding &finding = diagnostic.finding;
        severityOf(finding.code) == Severity::Error &&
        range.touches(finding.range.begin))
      return {{finding.message, server.positions(file).rangeOf(finding.range)}};
  return std::nullopt;
}

bool hasOwnName(const Node &node) {
  if (node.item.names.empty())
    return false;
  const Name *name = node.scope->find(
      canonicalName(node.item.names.front().in(node.item.text)));
  return !name || name->definers.size() == 1;
}

/// Says where the chunk is, and which function might be shown instead.
Preview withoutFunction(File &file, const Positions &positions, Offset offset) {
  const Document &document = file.document();
  Preview preview = {file.version};
  preview.obstacle = {"the cursor is in no function or global", std::nullopt,
                      "no-function"};
  if (const Scope *chunk = chunkAtCursor(document, offset))
    preview.extent =
        positions.rangeOf(betweenMarkers(document, document.rangeOf(*chunk)));
  if (const Node *nearest = nearestFunction(document, offset))
    preview.obstacle->range =
        positions.rangeOf(nearest->item.head.shifted(nearest->offset()));
  return preview;
}

/// The text that was sent to a worker, which edits since then do not reach.
struct SentText {
  TextPositions positions;
  /// Where the text starts in the slice.
  Offset start;

  std::optional<lsp::Range> rangeOf(Range inSlice) const {
    if (!Range::sized(start, positions.text().size()).contains(inSlice))
      return std::nullopt;
    return positions.rangeOf({inSlice.begin - start, inSlice.end - start});
  }
};

void fill(Preview &preview, Translated translated, const SentText &source,
          const Output &output, Encoding encoding) {
  if (const std::optional<TranslateError> &error = translated.status.error) {
    preview.obstacle = {
        error->message,
        error->range ? source.rangeOf(*error->range) : std::nullopt,
        error->reason == TranslateError::NoTarget ? "no-target" : "source"};
    return;
  }
  ArrayRef<Finding> omissions = translated.status.omissions;
  markGaps(translated.listing, omissions, output.isAssembly);
  preview.text = translated.listing.text;
  preview.notes = std::move(translated.status.notes);
  bool lacksModules = false;
  for (const Finding &omission : omissions) {
    std::optional<lsp::Range> range = source.rangeOf(omission.range);
    if (!range)
      continue;
    if (llvm::any_of(preview.nested, [&](const lsp::Range &module) {
          return module.contains(*range);
        }))
      lacksModules = true;
    else
      preview.gaps.push_back({*range, omission.message});
  }
  if (lacksModules)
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

Previews::Subject::Subject(const Document &document, Offset offset,
                           const TranslationScope *scope,
                           const TranslateParams &params) {
  const Node *node = document.nodeBeingTyped(offset);
  std::string name;
  if (scope && !scope->query.focus) {
    const Scope *chunk = chunkAtCursor(document, offset);
    owner = chunk ? chunk->split : nullptr;
  } else if (scope && !scope->query.symbol) {
    owner = document.nodeAt(scope->range.begin);
  } else if (hasOwnName(*node)) {
    owner = node->scope->open ? node->scope->open : node->scope->split;
    name = node->item.symbolName().value_or("");
  } else {
    owner = node;
  }
  const Output &output = params.output;
  nameAndOptions =
      llvm::formatv("{0} {1} {2} {3} {4}", params.isFunction, output.isAssembly,
                    output.optLevel ? std::to_string(*output.optLevel) : "",
                    output.hidesDebugInfo, name);
}

struct Previews::Job {
  TranslateParams params;
  Range range;
  Subject subject;
  Preview preview;
  Callback done;
  /// This is null if nothing was sent to a worker.
  std::unique_ptr<SentText> source = {};

  /// Whether it is worth keeping all that a later patch needs.
  bool isLargePlainModule() const {
    constexpr size_t kLeastBytes = 64 << 10;
    return range.size() >= kLeastBytes && !params.isFunction &&
           !params.output.isAssembly && !params.output.optLevel;
  }
};

void Previews::exchange(Job &job) {
  constexpr size_t kViewsKept = 4;
  Preview &preview = job.preview;
  std::vector<Kept> &views = lastGood[job.params.uri];
  auto last = std::ranges::find(views, job.subject, &Kept::subject);
  bool isHeld = last != views.end() && job.params.since &&
                job.params.since == last->preview.id;
  if (preview.obstacle) {
    if (last != views.end() && !isHeld)
      preview.text = last->preview.text;
    return;
  }

  Kept kept = {job.subject, {}, {}};
  if (job.isLargePlainModule()) {
    preview.id = ++lastId;
    kept.preview = preview;
    kept.source = job.source->positions.text();
    if (isHeld && last->preview.firstLine == preview.firstLine)
      reduceToPatch(preview, kept.source, last->preview, last->source);
  } else {
    kept.preview.text = preview.text;
  }
  if (last != views.end())
    views.erase(last);
  else if (views.size() == kViewsKept)
    views.erase(views.begin());
  views.push_back(std::move(kept));
}

/// Picks the best message for a failure, and keeps or fetches the last good
/// text.
void Previews::conclude(Job &job, Reply reply) {
  Preview &preview = job.preview;
  if (File *file = server.workspace.find(job.params.uri)) {
    if (preview.obstacle && preview.obstacle->reason == "source" &&
        file->version == preview.version)
      preview.obstacle =
          knownError(server, *file, job.range).value_or(*preview.obstacle);
    exchange(job);
  }
  job.done(preview, std::move(reply));
}

void Previews::translate(File &file, const TranslateParams &params, Reply reply,
                         Callback done) {
  const Document &document = file.document();
  Positions positions = server.positions(file);
  Offset offset = params.position ? positions.offsetOf(*params.position) : 0;
  Node *node = document.nodeBeingTyped(offset);
  if (params.isFunction && (!node || node->item.kind != Item::Op))
    return done(withoutFunction(file, positions, offset), std::move(reply));

  std::optional<TranslationScope> scope =
      params.isFunction ? functionScope(file, *node) : moduleAt(file, offset);
  Range range = scope ? scope->range : node->range();
  bool isChunk = scope && !scope->query.focus;
  lsp::Position start = positions.positionOf(range.begin);
  Preview preview = {
      file.version,
      positions.rangeOf(isChunk ? betweenMarkers(document, range) : range),
      start.line};
  if (!isChunk)
    preview.name = scope ? scope->name : node->item.symbolName().value_or("");
  if (!params.isFunction)
    for (const ModuleExtent &part : modulesIn(document, range))
      if (!part.title.empty() && (isChunk || part.range != range))
        preview.nested.push_back(positions.rangeOf(part.range));
  Subject subject(document, offset, scope ? &*scope : nullptr, params);
  if (!scope || holdsFatalItem(file, range)) {
    // Without a scope, the fault may lie in an alias anywhere.
    preview.obstacle = knownError(server, file, range);
    if (!preview.obstacle)
      preview.obstacle =
          knownError(server, file, {0, document.size()})
              .value_or(Preview::Obstacle{"it cannot be parsed"});
    Job job = {params, range, subject, std::move(preview), std::move(done)};
    return conclude(job, std::move(reply));
  }

  auto source = std::make_unique<SentText>(
      SentText{TextPositions(document.text(range), server.encoding, start),
               scope->start});
  Job job = {params,          range,
             subject,         std::move(preview),
             std::move(done), std::move(source)};
  server.ask(scope->completeWithSources(file, params.output), std::move(reply),
             [this, job = std::move(job)](Outcome<Translated> outcome,
                                          Reply reply) mutable {
               fill(job.preview, orRefusal(std::move(outcome)), *job.source,
                    job.params.output, server.encoding);
               conclude(job, std::move(reply));
             });
}

} // namespace llvmlsp
