#pragma once

#include "Base/Settings.h"
#include "Project/SettingTable.h"

namespace llvmlsp {

/// All that the user has set, as it applies to one file.
struct Configuration {
  Settings settings;
  /// The project files that the triple and the version come from, if they do.
  std::string tripleFrom = {}, versionFrom = {};
  /// See `SliceOptions`.
  bool isExcerpt = false;

  /// Sets one setting from valid `words`. Codes are added to those that are
  /// there already.
  void set(const SettingRow &row, const SettingWords &words);
  /// Returns no words for a setting that is empty or false.
  SettingWords get(const SettingRow &row) const;

  bool operator==(const Configuration &) const = default;
};

} // namespace llvmlsp
