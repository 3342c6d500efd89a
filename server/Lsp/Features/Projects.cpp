#include "Lsp/Features/Features.h"
#include "Platform/Thread.h"

#include <thread>

namespace llvmlsp {

namespace {

/// Not every editor can watch files, and none those above its folders.
constexpr std::chrono::seconds kBetweenLooks(1);

void publishFaults(Server &server, const Projects::Project &project) {
  std::optional<lsp::URIForFile> uri =
      llvm::expectedToOptional(lsp::URIForFile::fromFile(project.path));
  if (!uri)
    return;
  TextPositions positions(project.text, server.encoding);
  json::Array diagnostics;
  for (const auto &[range, message] : project.file.faults)
    diagnostics.push_back(json::Object{{"range", positions.rangeOf(range)},
                                       {"severity", 1},
                                       {"source", "mlir-llvm-lsp"},
                                       {"message", jsonText(message)}});
  server.connection.notify(
      "textDocument/publishDiagnostics",
      json::Object{{"uri", *uri}, {"diagnostics", std::move(diagnostics)}});
}

bool isWithin(StringRef inner, StringRef outer) {
  return inner.consume_front(outer.rtrim('/')) &&
         (inner.empty() || inner.starts_with("/"));
}

} // namespace

void addProjects(Server &server) {
  Workspace &workspace = server.workspace;
  Projects &projects = workspace.projects;
  projects.onFaults = std::bind_front(publishFaults, std::ref(server));
  projects.onWarning = [&server](const Twine &message) {
    server.showMessage(Server::MessageType::Warning, message);
  };
  // The user's trust is in the workspace, and not in any file that they look
  // at.
  if (std::vector<std::string> roots =
          workspaceFolders(server.initializeParams);
      !roots.empty())
    projects.allowsTools = [roots,
                            allows = projects.allowsTools](StringRef folder) {
      return allows(folder) && llvm::any_of(roots, [&](StringRef root) {
               return isWithin(folder, root);
             });
    };

  Thread::start([&server, &workspace] {
    for (;;) {
      std::this_thread::sleep_for(kBetweenLooks);
      workspace.engine.loop.post([&server, &workspace] {
        if (!workspace.projects.refresh())
          return;
        workspace.configure(workspace.configuration());
        server.connection.notify("mlirLlvm/projectChanged", json::Object());
      });
    }
  });
}

} // namespace llvmlsp
