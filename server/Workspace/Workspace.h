#pragma once

#include "Workspace/File.h"
#include "Workspace/Projects.h"

namespace llvmlsp {

/// The one engine under the language server and the command line.
///
/// Everything here belongs to the thread that calls `runUntil`, so nothing
/// needs a lock. Other threads reach it by posting to `engine.loop`.
class Workspace {
public:
  explicit Workspace(const WorkerFactory &createWorker);

  Engine engine;
  Projects projects{engine};
  /// This is called when a file's diagnostics may have changed.
  std::function<void(File &)> onDiagnostics;
  std::vector<std::function<void(File &)>> onClosing;
  /// This is called when the settings or a project file have changed.
  std::function<void()> onConfigured;

  /// Opens an empty file, which replaces any file of the same name.
  File &open(StringRef name, StringRef path = "");
  void close(StringRef name);
  /// Drops every file and ends the workers. Nothing can be asked afterwards.
  void shutDown() {
    files.clear();
    engine.pool.shutDown();
  }
  File *find(StringRef name);
  void forEachFile(function_ref<void(File &)> visit);
  /// Returns what the command line and the editor have set.
  const Configuration &configuration() const { return base; }
  void configure(Configuration configuration);
  Configuration configurationFor(StringRef path) {
    return projects.configurationFor(path, base);
  }

  /// Handles events, and starts checks only when no event is waiting: a burst
  /// of edits costs one check.
  void runUntil(function_ref<bool()> isDone);
  /// Asks a worker, and handles events until it has answered.
  template <typename Query>
  Outcome<typename Query::Answer> await(const Query &query) {
    std::optional<Outcome<typename Query::Answer>> result;
    Pool::Ticket ticket =
        engine.ask(query, Priority::Interactive,
                   [&](auto outcome) { result = std::move(outcome); });
    runUntil([&] { return result.has_value(); });
    return std::move(*result);
  }
  /// Whether no check and no other query is waiting or running.
  bool isIdle() const;

private:
  void advance();

  Configuration base;
  llvm::StringMap<std::unique_ptr<File>> files;
};

} // namespace llvmlsp
