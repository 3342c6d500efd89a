#pragma once

#include "Base/Settings.h"
#include "Document/Slice.h"

namespace llvmlsp {

struct Hover {
  Range range;
  /// Empty if a run does not suffice to tell.
  std::string markdown;
};

/// What the thing at `offset`, in the slice's subject, is and becomes.
struct HoverQuery {
  using Answer = std::optional<Hover>;

  Slice slice;
  Settings settings;
  Offset offset = 0;
  /// The subject is known to crash the translator, so it must not be tried.
  bool crashesTranslator = false;
};

} // namespace llvmlsp
