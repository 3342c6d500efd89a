#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

constexpr llvm::StringLiteral kStructOpening = "!llvm.struct<(";

/// Finds long lists of fields that name no other dialect, alias or symbol.
/// Triton spells the same few out on every line, which is most of its text.
class LongFields {
public:
  /// The list that `text` starts with, up to its `)`. Empty if it is not such a
  /// one.
  StringRef at(StringRef text);

private:
  /// To compare is far quicker than to read.
  SmallVector<StringRef, 8> recent;
};

/// Whether those lists are made into tokens.
enum class Fields : uint8_t { Read, Skipped };

} // namespace llvmlsp
