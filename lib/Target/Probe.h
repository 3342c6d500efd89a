#pragma once

#include "lib/Source/Basics.h"

namespace llvmlsp {

/// A question for a real backend, asked after the other checks are done.
struct Probe {
  Range range;
};

} // namespace llvmlsp
