#include "Workspace/Projects.h"

#include "Platform/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace llvmlsp {

namespace fs = llvm::sys::fs;
using Value = ProjectFile::Value;

static std::string textOf(const std::optional<Value> &value) {
  return value ? value->text : "";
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
    if (!layer.triple && !layer.cpu && !layer.features)
      continue;
    std::string triple = textOf(
        layer.triple ? layer.triple : project.file.layers.front().triple);
    auto ticket = project.tickets.emplace(project.tickets.end());
    *ticket = engine.ask(
        SettingsQuery{{triple, textOf(layer.cpu), textOf(layer.features)}},
        Priority::Interactive,
        [this, &project, &layer,
         ticket](const Outcome<std::vector<SettingFault>> &outcome) {
          if (const auto *faults = std::get_if<0>(&outcome))
            for (const auto &[setting, message] : *faults)
              if (const std::optional<Value> &value =
                      setting == "triple" ? layer.triple
                      : setting == "cpu"  ? layer.cpu
                                          : layer.features)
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
  Settings &settings = base.settings;
  auto take = [&](std::string Settings::*setting,
                  const std::optional<Value> &value) {
    bool applies = value && (commandLine.*setting).empty();
    if (applies)
      settings.*setting = value->text;
    return applies;
  };
  if (take(&Settings::triple, layer.triple))
    base.tripleFrom = project->path;
  take(&Settings::cpu, layer.cpu);
  take(&Settings::features, layer.features);
  take(&Settings::passPipeline, layer.passPipeline);
  StringRef folder = llvm::sys::path::parent_path(project->path);
  bool isTrusted = trusts(folder);
  if (layer.link && commandLine.link.empty()) {
    settings.link = *layer.link;
    settings.linkFolder = isTrusted ? "" : folder;
  }
  if (layer.disabledRules)
    llvm::append_range(base.disabledRules, *layer.disabledRules);

  if (isTrusted) {
    take(&Settings::tool, layer.tool);
    take(&Settings::ptxas, layer.ptxas);
  } else if ((layer.tool || layer.ptxas) &&
             !std::exchange(project->hasRefusedTools, true)) {
    onWarning("the programs that '" + project->path +
              "' names are not run, since a checked-out folder could name any; "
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
