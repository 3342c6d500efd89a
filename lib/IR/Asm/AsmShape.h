#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

/// The IR of a probe, on either side of the text of its asm. Statements that
/// differ only in that text share the work of making and parsing it.
struct AsmShape {
  /// Nothing if it has no asm.
  static std::optional<AsmShape> of(StringRef ir);

  std::string with(StringRef text) const;

  StringRef before, after;
  std::string text;
};

} // namespace llvmlsp
