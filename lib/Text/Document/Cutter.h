#pragma once

#include "Document/Item.h"

namespace llvmlsp {

/// Cuts the first item off `text`, which must not be empty.
///
/// Where an item ends depends only on its own text and on the next item up to
/// the end of its first line of code, so an edit needs only a local re-cut.
/// When in doubt it does not cut: two ops in one item are still checked right.
Item cutItem(StringRef text);

/// All of `text` as one item that holds no code.
Item opaqueItem(std::string text);

} // namespace llvmlsp
