#include "Workspace/Projects.h"

#include "Platform/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace llvmlsp {

namespace fs = llvm::sys::fs;

/// Returns null unless `layer` gives the triple, the CPU or the features, as
/// `name` says.
static const ProjectFile::Value *targetValue(const ProjectFile::Layer &layer,
                                             StringRef name) {
  auto found = layer.values.find(("target." + name).str());
  return found == layer.values.end() ? nullptr : &found->second;
}

Projects::Project *Projects::in(StringRef folder) {
  llvm::SmallString<256> path = folder;
  llvm::sys::path::append(path, kProjectFileName);
  auto [entry, isNew] = byPath.try_emplace(path);
  if (!isNew || !fs::exists(path))
    return entry->second.get();

  std::string text;
  llvm::Error error = readRegularFile(path).moveInto(text);
  entry->second = std::make_unique<Project>(path.str().str(), text,
                                            ProjectFile(text, folder));
  Project &project = *entry->second;
  if (error)
    project.file.addFault({{}, llvm::toString(std::move(error))});
  checkTargets(project);
  return &project;
}

void Projects::checkTargets(Project &project) {
  for (const ProjectFile::Layer &layer : project.file.layers) {
    auto textOf = [](const ProjectFile::Layer &layer, StringRef name) {
      const ProjectFile::Value *value = targetValue(layer, name);
      return value ? llvm::join(value->words, ",") : "";
    };
    Settings target = {textOf(layer, "triple"), textOf(layer, "cpu"),
                       textOf(layer, "features")};
    if (target == Settings())
      continue;
    if (!targetValue(layer, "triple"))
      target.triple = textOf(project.file.layers.front(), "triple");
    auto ticket = project.tickets.emplace(project.tickets.end());
    *ticket =
        engine.ask(SettingsQuery{target}, Priority::Interactive,
                   [this, &project, &layer,
                    ticket](const Outcome<std::vector<SettingFault>> &outcome) {
                     if (const auto *faults = std::get_if<0>(&outcome))
                       for (const auto &[setting, message] : *faults)
                         if (const auto *value = targetValue(layer, setting))
                           project.file.addFault({value->range, message});
                     project.tickets.erase(ticket);
                     if (project.tickets.empty())
                       onFaults(project);
                   });
  }
  if (project.tickets.empty())
    onFaults(project);
}

Projects::Project *Projects::nearest(StringRef path, std::string &relative) {
  llvm::SmallString<256> absolute = path;
  if (path.empty() || fs::make_absolute(absolute))
    return nullptr;
  llvm::sys::path::remove_dots(absolute, /*remove_dot_dot=*/true);
  for (StringRef folder = absolute;
       !(folder = llvm::sys::path::parent_path(folder)).empty();)
    if (Project *project = in(folder)) {
      relative = absolute.substr(folder.size()).ltrim('/');
      return project;
    }
  return nullptr;
}

bool Projects::excludes(StringRef path) {
  std::string relative;
  const Project *project = nearest(path, relative);
  return project && project->file.exclude.matches(relative);
}

Configuration Projects::configurationFor(StringRef path, Configuration base) {
  std::string relative;
  Project *project = nearest(path, relative);
  if (!project)
    return base;
  ProjectFile::Layer layer = project->file.mergedFor(relative);
  StringRef folder = llvm::sys::path::parent_path(project->path);
  bool isTrusted = trusts(folder), refusesProgram = false;
  for (const SettingRow &row : settingTable()) {
    auto value = layer.values.find(row.key);
    if (value == layer.values.end() ||
        (givenByOptions.contains(row.key) && row.kind != SettingKind::Codes))
      continue;
    if (row.kind == SettingKind::Program && !isTrusted) {
      refusesProgram = true;
      continue;
    }
    base.set(row, value->second.words);
    if (row.kind == SettingKind::Files)
      base.settings.linkFolder = isTrusted ? "" : folder;
    if (row.key == "target.triple")
      base.tripleFrom = project->path;
    if (row.kind == SettingKind::Version)
      base.versionFrom = project->path;
  }
  if (refusesProgram && !std::exchange(project->hasRefusedTools, true)) {
    onWarning("the programs that '" + project->path +
              "' names are not run, since an untrusted folder could name any "
              "program; "
              "they need --allow-tools, or in VS Code a trusted workspace that "
              "holds them");
  }
  return base;
}

bool Projects::refresh() {
  bool hasChanged = llvm::any_of(byPath, [](const auto &entry) {
    if (!fs::exists(entry.getKey()) || !entry.second)
      return fs::exists(entry.getKey()) != bool(entry.second);
    return llvm::expectedToOptional(readRegularFile(entry.getKey()))
               .value_or("") != entry.second->text;
  });
  if (!hasChanged)
    return false;
  for (auto &entry : std::exchange(byPath, {}))
    if (entry.second) {
      entry.second->file.faults.clear();
      onFaults(*entry.second);
    }
  return true;
}

bool Projects::isIdle() const {
  return llvm::all_of(byPath, [](const auto &entry) {
    return !entry.second || entry.second->tickets.empty();
  });
}

} // namespace llvmlsp
