#pragma once

#include "lib/Source/Settings.h"
#include "lib/Source/Slice.h"

namespace llvmlsp {

class Toolchain;

struct Hover {
  Range range;
  std::string markdown;
};

/// What the thing at `offset`, in the slice's subject, is and becomes.
struct HoverQuery {
  Slice slice;
  Settings settings;
  Offset offset = 0;
};

std::optional<Hover> answer(HoverQuery query, Toolchain &toolchain);

} // namespace llvmlsp
