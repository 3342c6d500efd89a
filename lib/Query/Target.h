#pragma once

#include "lib/Source/Slice.h"
#include "lib/Target/ModuleTarget.h"

namespace llvmlsp {

class Toolchain;

/// The target of the innermost container of a slice.
struct TargetQuery {
  Slice slice;
  Settings settings;
};

ModuleTarget answer(TargetQuery query, Toolchain &toolchain);

struct Architecture {
  /// Usable as a triple.
  std::string name;
  std::string description;
};

/// The architectures for which LLVM has a backend.
struct ArchitecturesQuery {};

std::vector<Architecture> answer(ArchitecturesQuery, Toolchain &toolchain);

} // namespace llvmlsp
