#pragma once

#include "Base/Basics.h"

namespace llvmlsp::legacy {

/// The last operands of an intrinsic, which had to be constants and are now
/// attributes.
struct Immediates {
  /// How many operands are left.
  size_t operandCount;
  /// The attributes are either one flag or several `i32`s.
  SmallVector<StringRef, 3> attributes;

  bool isFlag() const { return attributes.size() == 1; }
};

std::optional<Immediates> immediatesOf(StringRef opName);

} // namespace llvmlsp::legacy
