#pragma once

#include "Base/Settings.h"
#include "Project/SettingTable.h"

namespace llvmlsp {

/// All that the user has set, as it holds for one file.
struct Configuration {
  Settings settings;
  /// The project files that the triple and the version come from, if they do.
  std::string tripleFrom = {}, versionFrom = {};
  /// See `SliceOptions`.
  bool isExcerpt = false;

  /// `words` must have no fault. Codes are added to those that are there.
  void set(const SettingRow &row, const SettingWords &words);
  /// Returns no words for a setting that is empty or false.
  SettingWords get(const SettingRow &row) const;

  bool operator==(const Configuration &) const = default;
};

} // namespace llvmlsp
