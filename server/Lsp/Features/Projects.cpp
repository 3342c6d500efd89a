#include "Lsp/Features/Features.h"
#include "Platform/Files.h"
#include "Platform/Thread.h"

#include <thread>

namespace llvmlsp {

namespace {

/// Files are polled, since not every editor can watch files, and none watches
/// those above its folders.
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

void reconfigure(Server &server) {
  server.workspace.configure(server.workspace.configuration());
  server.connection.notify("mlirLlvm/projectChanged", json::Object());
}

void followWorkspaceFolders(Server &server) {
  const json::Value &params = server.initializeParams;
  server.folders = foldersIn(lookUp(params, "workspaceFolders"));
  if (const json::Value *root = lookUp(params, "rootUri"))
    if (std::optional<std::string> folder =
            pathOf(root->getAsString().value_or("")))
      server.folders.push_back(*folder);

  server.capabilities["workspace"] = json::Object{
      {"workspaceFolders",
       json::Object{{"supported", true}, {"changeNotifications", true}}}};
  server.onNotification(
      "workspace/didChangeWorkspaceFolders",
      [&server](const json::Value &change) {
        for (const std::string &gone :
             foldersIn(lookUp(change, "event.removed")))
          std::erase_if(server.folders, [&](StringRef folder) {
            return folder.rtrim('/') == StringRef(gone).rtrim('/');
          });
        llvm::append_range(server.folders,
                           foldersIn(lookUp(change, "event.added")));
        reconfigure(server);
        return llvm::Error::success();
      });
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
  followWorkspaceFolders(server);
  projects.trusts = [&server, isAllowed = projects.trusts](StringRef folder) {
    return isAllowed(folder) &&
           llvm::any_of(server.folders,
                        [&](StringRef root) { return isWithin(folder, root); });
  };

  // Only an open file's ptxas is watched, so its answers must not outlive that.
  workspace.onClosing.emplace_back([&workspace](const File &file) {
    if (!file.configuration().settings.ptxas.empty())
      workspace.engine.cache = {};
  });
  Thread::startDetached([&server, &workspace] {
    for (;;) {
      std::this_thread::sleep_for(kBetweenLooks);
      workspace.engine.loop.post([&server, &workspace] {
        bool hasNewLibrary = workspace.engine.libraries.refresh();
        bool hasNewProgram = false;
        workspace.forEachFile([&](File &file) {
          if (!file.refreshPrograms())
            return;
          hasNewProgram = true;
          server.tests.restart(file);
        });
        if (workspace.projects.refresh() || hasNewLibrary || hasNewProgram)
          reconfigure(server);
      });
    }
  });
}

} // namespace llvmlsp
