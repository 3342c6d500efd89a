#pragma once

#include "Project/SettingTable.h"
#include "Project/Yaml.h"

#include "llvm/Support/GlobPattern.h"

#include <list>
#include <map>

namespace llvmlsp {

constexpr llvm::StringLiteral kProjectFileName = ".mlir-llvm-lsp.yaml";

/// What a project file says. Paths in it are absolute, and ranges are in its
/// text.
struct ProjectFile {
  /// What is wrong is left out, and the rest holds. `folder` is the file's.
  ProjectFile(StringRef text, StringRef folder);

  struct Value {
    SettingWords words;
    Range range = {};
  };
  /// Matches paths that are relative to the folder.
  struct Globs {
    /// The patterns refer to these.
    std::list<std::string> spellings;
    std::vector<llvm::GlobPattern> patterns;

    bool matches(StringRef path) const;
  };
  /// The top level, or an override.
  struct Layer {
    std::optional<Globs> files;
    /// By the key of the setting's row. They have no faults.
    std::map<StringRef, Value> values;
  };

  /// The later win.
  std::list<Layer> layers;
  Globs exclude;
  std::vector<YamlFault> faults;

  /// Adds a fault only once, however many aliases lead to it.
  void addFault(YamlFault fault);

  /// All that the layers say of a file, whose path is relative to the folder.
  Layer mergedFor(StringRef path) const;
};

} // namespace llvmlsp
