#pragma once

#include "lib/Source/Basics.h"

namespace llvmlsp {

/// What one function does with its pointer arguments.
struct PointerSummary {
  std::string function;
};

} // namespace llvmlsp
