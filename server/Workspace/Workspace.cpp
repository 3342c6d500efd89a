#include "Workspace/Workspace.h"

#include "llvm/Support/Threading.h"

namespace llvmlsp {

/// Each worker holds all of MLIR, and more of them gain little.
constexpr unsigned kMostWorkers = 8;

Workspace::Workspace(const WorkerFactory &createWorker)
    : engine(createWorker,
             std::clamp(llvm::hardware_concurrency().compute_thread_count(), 2U,
                        kMostWorkers)) {}

File &Workspace::open(StringRef name, StringRef path) {
  close(name);
  File &file =
      *(files[name] = std::make_unique<File>(engine, name.str(), path.str()));
  file.configure(configurationFor(path));
  return file;
}

void Workspace::close(StringRef name) {
  File *file = find(name);
  if (!file)
    return;
  for (const auto &listener : onClosing)
    listener(*file);
  files.erase(name);
}

File *Workspace::find(StringRef name) {
  auto found = files.find(name);
  return found == files.end() ? nullptr : found->second.get();
}

void Workspace::forEachFile(function_ref<void(File &)> visit) {
  for (auto &entry : files)
    visit(*entry.second);
}

void Workspace::configure(Configuration configuration) {
  base = std::move(configuration);
  forEachFile([&](File &file) { file.configure(configurationFor(file.path)); });
  if (onConfigured)
    onConfigured();
}

void Workspace::advance() {
  // One job for each file in turn, so that a huge one does not starve the
  // others.
  for (bool started = true; std::exchange(started, false);) {
    forEachFile([&](File &file) { started |= file.startJob(); });
    for (File *file : engine.scratchFiles)
      started |= file->startJob();
  }
  for (File *file : engine.scratchFiles)
    file->runReadyTasks();

  forEachFile([&](File &file) {
    if (std::exchange(file.hasNews, false) && onDiagnostics)
      onDiagnostics(file);
    file.runReadyTasks();
  });
}

void Workspace::runUntil(function_ref<bool()> isDone) {
  for (advance(); !isDone(); advance())
    engine.loop.runPending();
}

bool Workspace::isIdle() const {
  return engine.pool.isIdle() && llvm::all_of(files, [](const auto &entry) {
           return entry.second->isComplete();
         });
}

} // namespace llvmlsp
