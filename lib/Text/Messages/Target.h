#pragma once

#include "Base/Settings.h"
#include "Base/Target.h"
#include "Document/Slice.h"

namespace llvmlsp {

/// Asks for the target of the innermost container of a slice.
struct TargetQuery {
  using Answer = Target;

  Slice slice;
  Settings settings;
};

struct Architecture {
  /// The name can be used as a triple.
  std::string name;
  std::string description;
};

/// Asks for the architectures for which LLVM has a backend.
struct ArchitecturesQuery {
  using Answer = std::vector<Architecture>;
};

/// A name in the settings that LLVM does not know, and so would ignore.
struct SettingFault {
  /// The setting is "triple", "cpu" or "features".
  std::string setting;
  std::string message;
};

struct SettingsQuery {
  using Answer = std::vector<SettingFault>;

  Settings settings;
};

} // namespace llvmlsp
