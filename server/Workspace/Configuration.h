#pragma once

#include "Base/Settings.h"
#include "Findings/Codes.h"

namespace llvmlsp {

/// All that the user has set, as it holds for one file.
struct Configuration {
  Settings settings;
  std::vector<Code> disabledRules = {};
  /// The project file that the triple comes from, if it does.
  std::string tripleFrom = {};
  /// See `SliceOptions`.
  bool isExcerpt = false;

  bool operator==(const Configuration &) const = default;
};

} // namespace llvmlsp
