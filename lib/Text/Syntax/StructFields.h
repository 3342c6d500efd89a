#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

constexpr llvm::StringLiteral kStructOpening = "!llvm.struct<(";

/// Finds long lists of fields that name no other dialect, alias or symbol.
/// Triton spells the same few out on every line, which is most of its text.
class LongFields {
public:
  /// Returns the list of fields that `text` starts with, up to its `)`. Returns
  /// an empty string if that is not such a list.
  StringRef at(StringRef text);

private:
  /// The lists that were seen last. Comparing with them is much quicker than
  /// lexing.
  SmallVector<StringRef, 8> recent;
};

/// Whether long lists of struct fields are split into tokens.
enum class Fields : uint8_t { Read, Skipped };

} // namespace llvmlsp
