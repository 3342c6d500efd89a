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

/// All the items of `text`, as repeated calls of `cutItem` give them. A long
/// text is shared out between threads.
std::vector<Item> cutAll(StringRef text);

} // namespace llvmlsp
