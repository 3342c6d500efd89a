#pragma once

#include "Document/Document.h"

namespace llvmlsp {

/// Text for an editor to show before an operand.
struct OperandHint {
  Offset offset;
  std::string label;
};

/// Returns the number and constraint of each inline asm operand in `range`.
std::vector<OperandHint> findHints(const Document &document, Range range);

} // namespace llvmlsp
