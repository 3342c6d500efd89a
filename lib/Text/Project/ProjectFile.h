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
  /// Reads a project file. A wrong entry is left out, and the rest still
  /// applies. `folder` is the file's.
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
    /// The valid values, by the key of the setting's row.
    std::map<StringRef, Value> values;
  };

  /// Later layers win over earlier ones.
  std::list<Layer> layers;
  Globs exclude;
  std::vector<YamlFault> faults;

  /// Adds a fault only once, however many aliases lead to it.
  void addFault(YamlFault fault);

  /// Returns the merged settings for a file, whose path is relative to the
  /// folder.
  Layer mergedFor(StringRef path) const;
};

} // namespace llvmlsp
