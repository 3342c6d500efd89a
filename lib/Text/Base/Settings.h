#pragma once

#include "Base/MlirVersion.h"

#include <string>
#include <vector>

namespace llvmlsp {

/// The type of a field for each `SettingKind`.
namespace setting_types {
using Text = std::string;
using CommaList = std::string;
using Flag = bool;
using Choice = std::string;
using Version = unsigned;
using Codes = std::vector<std::string>;
using Pipeline = std::string;
using Files = std::vector<std::string>;
using Program = std::string;
} // namespace setting_types

/// How a test's `RUN:` line calls the project's tool.
struct ToolCalls {
  /// The arguments of each call, not yet filtered. A call reads the output of
  /// the one before it.
  std::vector<std::vector<std::string>> arguments = {};
  /// Why the line cannot be followed, or empty if it can.
  std::string fault = {};

  bool operator==(const ToolCalls &) const = default;
};

/// What the user has set that can change a slice's results. A program is named
/// only if it may be run.
struct Settings {
#define SETTING(kind, field, ...) setting_types::kind field = {};
#include "Base/Settings.def"

  ToolCalls toolCalls = {};
  /// If it is not empty, the linked files must lie within this folder, since a
  /// project file that is not trusted has named them.
  std::string linkFolder = {};

  /// Some item of the file has the syntax of a newer MLIR than ours.
  bool isSeenNewer = false;

  MlirVersion version() const { return {mlirVersion, isSeenNewer}; }

  bool operator==(const Settings &) const = default;
};

} // namespace llvmlsp
