// The rows of Base/Settings.def, for the code that reads and writes settings.
#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

enum class SettingKind : uint8_t {
  Text,
  /// Text that a project file or an editor may also give as a list of parts.
  CommaList,
  /// "true" or "false".
  Flag,
  /// One of a few words, or nothing.
  Choice,
  /// The number of a release of MLIR, or nothing.
  Version,
  /// The codes of rules. The codes from all sources are combined.
  Codes,
  /// A workspace that is not trusted cannot give these three in VS Code.
  /// docs/project.md says what a project file can do without trust.
  Pipeline,
  Files,
  Program,
};

/// A setting's value, whatever its kind and its source. It has one word, unless
/// the setting is a list.
using SettingWords = std::vector<std::string>;

struct SettingRow {
  SettingKind kind;
  StringRef key, option, valueName, help;

  bool isList() const {
    return kind == SettingKind::Files || kind == SettingKind::Codes;
  }
  bool isOnlyOfProjects() const { return option.empty(); }
  /// Says why the setting cannot take `word`, if it cannot.
  std::optional<std::string> faultIn(StringRef word) const;
};

ArrayRef<SettingRow> settingTable();

/// Says that there is no such key, rule or the like, and which may be meant.
std::string describeUnknown(StringRef noun, StringRef name,
                            ArrayRef<StringRef> known);

} // namespace llvmlsp
