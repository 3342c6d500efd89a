#pragma once

#include "Document/Document.h"

namespace llvmlsp {

/// Returns ever larger pieces of code around `offset`: a token, its element,
/// brackets, op, block and region, and the containers. The result is never
/// empty.
std::vector<Range> selectionsAt(const Document &document, Offset offset);

} // namespace llvmlsp
