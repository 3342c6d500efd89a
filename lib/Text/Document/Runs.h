// What can be done with a few lines of a huge function. Offsets are the item's.
#pragma once

#include "Document/Item.h"

namespace llvmlsp {

/// A function that takes too long to cut or to parse at every key.
bool isHuge(const Item &item);

/// From the start of the first line that `range` touches, to past the break of
/// the last.
Range linesAround(const Item &item, Range range);

/// Edits a huge function without cutting it again. False, and nothing is
/// changed, unless the edited lines show by themselves that a cut would give
/// the same.
bool editInPlace(Item &item, Range range, StringRef replacement);

/// Lines of a huge function, in order, that MLIR can parse alone given
/// stand-ins for the values that they lack: its header, some ops and its
/// closing brace.
using Run = SmallVector<Range, 4>;

/// Of the op at `offset`, or of as much of it as has been typed. Empty unless
/// that has a line to itself, and no successor.
Run runToCheckAt(const Item &item, Offset offset);

/// The same, after the ops at `above` that have a line to themselves.
Run runToCompleteAt(const Item &item, Offset offset, ArrayRef<Offset> above);

/// The name of the value at `offset`, where an op on a line above defines it.
/// Otherwise nothing.
std::optional<Range> findResultAbove(const Item &item, Offset offset);

} // namespace llvmlsp
