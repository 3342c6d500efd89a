// Finds the `loc(...)` at the end of an op. Each diagnostic asks for that after
// every keystroke, so it reads little more than the op's own text, and builds
// no tree.
#pragma once

#include "Document/Item.h"

namespace llvmlsp {

/// Returns the offset of the `loc` of the innermost op whose text holds
/// `offset`. Both offsets are the item's.
std::optional<Offset> findTrailingLocation(const Item &item, Offset offset);

/// Returns the offset in `close` of the `loc` of a container.
std::optional<Offset> findContainerLocation(const Item &open,
                                            const Item &close);

} // namespace llvmlsp
