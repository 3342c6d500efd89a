#pragma once

#include "Base/Settings.h"
#include "Document/Slice.h"
#include "Findings/Report.h"
#include "Messages/Plan.h"

namespace llvmlsp {

/// Asks for everything that is wrong with a slice's subjects.
struct CheckQuery {
  using Answer = Report;
  static constexpr bool kIsWorthKeeping = true;

  Slice slice;
  Settings settings;
  Plan plan = {};
};

} // namespace llvmlsp
