#pragma once

#include "Project/ProjectFile.h"
#include "Workspace/Engine.h"

#include "llvm/ADT/StringSet.h"

namespace llvmlsp {

/// Finds and reads the project files in the folders above the files that are
/// checked.
class Projects {
public:
  explicit Projects(Engine &engine) : engine(engine) {}

  struct Project {
    std::string path, text;
    ProjectFile file;
    /// The tickets for a worker's verdict on each target.
    std::list<Pool::Ticket> tickets = {};
    bool hasRefusedTools = false;
  };

  /// The keys of the settings that the command line has given, which a project
  /// file cannot change.
  llvm::StringSet<> givenByOptions;
  /// Whether a project file in this folder may name programs to run, and files
  /// outside the folder.
  std::function<bool(StringRef folder)> trusts = [](StringRef) {
    return false;
  };
  /// This is called when a project's faults are known, and with none when it is
  /// dropped.
  std::function<void(const Project &)> onFaults = [](const Project &) {};
  std::function<void(const Twine &)> onWarning = [](const Twine &) {};

  /// Returns `base`, with the project's settings for the file at `path`
  /// applied.
  Configuration configurationFor(StringRef path, Configuration base);
  bool excludes(StringRef path);
  /// Forgets all projects if a project file has changed, appeared or
  /// disappeared. Returns true if so.
  bool refresh();
  bool isIdle() const;

private:
  /// Returns null if there is no project. Otherwise, sets `relative` to the
  /// path from the project's folder.
  Project *nearest(StringRef path, std::string &relative);
  Project *in(StringRef folder);
  void checkTargets(Project &project);

  Engine &engine;
  /// Every path that was looked at, with null where there is no file.
  llvm::StringMap<std::unique_ptr<Project>> byPath;
};

} // namespace llvmlsp
