#include "Base/Limits.h"
#include "Editing/Navigation/SourceText.h"
#include "Lsp/Features/Editing/SourceFiles.h"
#include "Lsp/Features/Features.h"
#include "Lsp/RuleLinks.h"
#include "Platform/Memory.h"

namespace llvmlsp {

namespace {

/// Converts the diagnostics of one text of a file.
class DiagnosticConverter {
public:
  DiagnosticConverter(const Server &server, const File &file)
      : server(server), file(file), positions(server.positions(file)),
        locations(file.document()), sourceFiles(server, file) {}

  json::Value convert(const Diagnostic &diagnostic);

private:
  json::Array relatedTo(const Finding &finding, const SourceChain &source);

  const Server &server;
  const File &file;
  Positions positions;
  LocationReader locations;
  SourceFiles sourceFiles;
};

json::Array DiagnosticConverter::relatedTo(const Finding &finding,
                                           const SourceChain &source) {
  json::Array related;
  auto add = [&](StringRef uri, lsp::Range range, StringRef message) {
    related.push_back(json::Object{
        {"location", json::Object{{"uri", uri.str()}, {"range", range}}},
        {"message", jsonText(message)}});
  };
  auto addSource = [&](const SourceChain &chain, Range op, StringRef prefix) {
    for (auto [index, place] : llvm::enumerate(chain)) {
      std::string message = prefix.str() + describePlace(chain, index);
      // The source of a dump from another machine is still worth naming.
      if (StringRef uri = sourceFiles.uriOf(place.file); uri.empty())
        add(file.name, positions.rangeOf(op), message);
      else
        add(uri, fromOne(place.line, place.column), message);
    }
  };
  addSource(source, finding.range, "");
  for (const Note &note : finding.notes) {
    add(file.name, positions.rangeOf(note.range), note.message);
    addSource(otherSourceAt(note.range.begin, source, locations), note.range,
              "↳ ");
  }
  return related;
}

json::Value DiagnosticConverter::convert(const Diagnostic &diagnostic) {
  const Finding &finding = diagnostic.finding;
  json::Object result{
      {"range", positions.rangeOf(finding.range)},
      {"severity", llvm::to_underlying(diagnostic.severity) + 1},
      {"code", spellingOf(finding.code)},
      {"source", "mlir-llvm-lsp"},
      {"message", jsonText(finding.message)}};
  if (server.clientSupports(
          "textDocument.publishDiagnostics.codeDescriptionSupport"))
    if (std::optional<std::string> link = ruleLink(finding.code))
      result["codeDescription"] = json::Object{{"href", std::move(*link)}};

  SourceChain source = locations.sourceOf(finding);
  if (!source.empty())
    result["data"] = json::Object{{"source", sourceToJSON(source)}};
  json::Array related = relatedTo(finding, source);
  if (!related.empty() &&
      (server.clientSupports(
           "textDocument.publishDiagnostics.relatedInformation") ||
       server.clientSupports("textDocument.diagnostic.relatedInformation")))
    result["relatedInformation"] = std::move(related);
  return result;
}

void writeList(json::OStream &out, StringRef key, const Server &server,
               const File &file, ArrayRef<Diagnostic> diagnostics) {
  DiagnosticConverter converter(server, file);
  out.attributeArray(key, [&] {
    for (const Diagnostic &diagnostic : diagnostics)
      out.value(converter.convert(diagnostic));
  });
}

std::vector<Diagnostic> diagnosticsOf(Server &server, File &file) {
  std::vector<Diagnostic> all = file.diagnostics();
  server.runs.addFaults(file, all);
  server.tests.addMarks(file, all);
  return all;
}

/// Pushing can show a typo before slower checks end, so it is preferred.
/// Offering both would make a client show everything twice.
bool clientPulls(const Server &server) {
  return server.clientSupports("textDocument.diagnostic") &&
         !server.clientSupports("textDocument.publishDiagnostics");
}

void askToPull(Server &server) {
  if (clientPulls(server) &&
      server.clientSupports("workspace.diagnostics.refreshSupport"))
    server.connection.call("workspace/diagnostic/refresh", nullptr);
}

void replyWhenTested(Server &server, File &file, Reply reply) {
  server.tests.whenComplete(
      file, [&server, &file, reply = std::move(reply)]() mutable {
        reply.stream([&](json::OStream &out) {
          out.object([&] {
            writeList(out, "items", server, file, diagnosticsOf(server, file));
            out.attribute("kind", "full");
          });
        });
      });
}

void pull(Server &server, const DocumentParams &params, Reply reply) {
  // Unlike other requests, this is answered for a document that is too large.
  File *file = server.workspace.find(params.uri);
  if (!file)
    return failAsNotOpen(params.uri, reply);
  file->hurryWholeCheck();
  server.whenChecked(
      *file, std::nullopt, std::move(reply), [&server, file](Reply reply) {
        server.runs.whenRepeated(
            *file, [&server, file, reply = std::move(reply)]() mutable {
              replyWhenTested(server, *file, std::move(reply));
            });
      });
}

/// Pushes diagnostics as soon as they are worth showing, and shows progress.
class Publisher {
public:
  Publisher(Server &server, bool pushes) : server(server), pushes(pushes) {}

  void update(File &file) {
    Shown &shown = files[file.name];
    trackProgress(file, shown);
    // Until what was typed is checked, the list would only lack its errors.
    if (!pushes || (!file.isComplete() && !file.hasCheckedEdits()))
      return;
    // The whole list goes out each time, so a long one is sent less often.
    if (!file.isComplete() && shown.listedVersion == file.version &&
        ++shown.updatesSkipped < shown.diagnostics.size() / 8)
      return;
    shown.updatesSkipped = 0;
    shown.listedVersion = file.version;
    std::vector<Diagnostic> current = diagnosticsOf(server, file);
    bool isOwed = file.isComplete() && shown.version != file.version;
    if (current == shown.diagnostics && !isOwed)
      return;
    server.connection.notifyStreamed(
        "textDocument/publishDiagnostics", [&](json::OStream &out) {
          out.object([&] {
            writeList(out, "diagnostics", server, file, current);
            out.attribute("uri", file.name);
            out.attribute("version", file.version);
          });
        });
    shown.diagnostics = std::move(current);
    shown.version = file.version;
  }

  void forget(File &file) {
    endProgress(files[file.name]);
    files.erase(file.name);
    if (pushes)
      server.connection.notify(
          "textDocument/publishDiagnostics",
          json::Object{{"uri", file.name}, {"diagnostics", json::Array()}});
  }

private:
  struct Progress {
    std::string token;
    bool hasBegun = false;
  };
  struct Shown {
    std::vector<Diagnostic> diagnostics;
    /// The last version that was published, and the last whose list was worked
    /// out.
    std::optional<int64_t> version, listedVersion;
    size_t updatesSkipped = 0;
    bool wasEverComplete = false;
    std::shared_ptr<Progress> progress;
  };

  /// Only the first check of a large file takes long enough to be shown.
  void trackProgress(const File &file, Shown &shown) {
    if (shown.wasEverComplete || file.document().size() < limits::kMebibyte)
      return;
    if (file.isComplete()) {
      shown.wasEverComplete = true;
      endProgress(shown);
      server.workspace.engine.loop.post(returnFreeMemory);
    } else if (!shown.progress &&
               server.clientSupports("window.workDoneProgress")) {
      shown.progress = std::make_shared<Progress>();
      shown.progress->token = "check/" + std::to_string(++lastToken);
      server.connection.call(
          "window/workDoneProgress/create",
          json::Object{{"token", shown.progress->token}},
          [this, weak = std::weak_ptr(shown.progress)] {
            if (std::shared_ptr<Progress> progress = weak.lock()) {
              progress->hasBegun = true;
              report(*progress, json::Object{{"kind", "begin"},
                                             {"title", "Checking MLIR"}});
            }
          });
    }
  }

  void endProgress(Shown &shown) {
    if (auto progress = std::exchange(shown.progress, nullptr);
        progress && progress->hasBegun)
      report(*progress, json::Object{{"kind", "end"}});
  }

  void report(const Progress &progress, json::Object value) {
    server.connection.notify(
        "$/progress",
        json::Object{{"token", progress.token}, {"value", std::move(value)}});
  }

  Server &server;
  bool pushes;
  llvm::StringMap<Shown> files;
  unsigned lastToken = 0;
};

} // namespace

json::Value diagnosticToJSON(const Server &server, const File &file,
                             const Diagnostic &diagnostic) {
  return DiagnosticConverter(server, file).convert(diagnostic);
}

void refreshDiagnostics(Server &server, File &file) {
  server.workspace.onDiagnostics(file);
  askToPull(server);
}

void addDiagnostics(Server &server) {
  bool pulls = clientPulls(server);
  if (pulls)
    server.capabilities["diagnosticProvider"] = json::Object{
        {"interFileDependencies", false}, {"workspaceDiagnostics", false}};

  server.workspace.onConfigured = [&server] { askToPull(server); };

  auto publisher = std::make_shared<Publisher>(server, !pulls);
  server.workspace.onDiagnostics = [&server, publisher](File &file) {
    server.runs.follow(file);
    server.tests.follow(file);
    publisher->update(file);
  };
  server.workspace.onClosing.emplace_back(
      [publisher](File &file) { publisher->forget(file); });

  server.onRequest<DocumentParams>("textDocument/diagnostic",
                                   std::bind_front(pull, std::ref(server)));
}

} // namespace llvmlsp
