// These functions work on a few lines of a huge function, to avoid reading all
// of it. Offsets are relative to the item.
#pragma once

#include "Document/Item.h"

namespace llvmlsp {

/// Whether the item is a function that takes too long to cut or to parse at
/// every keystroke.
bool isHuge(const Item &item);

/// Returns the whole lines that `range` touches, including the last line break.
Range linesAround(const Item &item, Range range);

/// Edits a huge function without cutting it again. Returns false and changes
/// nothing, unless the edited lines show by themselves that a cut would give
/// the same item.
bool editInPlace(Item &item, Range range, StringRef replacement);

/// Lines of a huge function, in order, that MLIR can parse alone given
/// stand-ins for the values that they lack: its header, some ops and its
/// closing brace.
using Run = SmallVector<Range, 4>;

/// Returns the run for checking the op at `offset`, or as much of it as has
/// been typed. The run is empty unless the op has a line to itself and no
/// successor.
Run runToCheckAt(const Item &item, Offset offset);

/// Like `runToCheckAt`, but first includes those ops at `above` that have a
/// line to themselves.
Run runToCompleteAt(const Item &item, Offset offset, ArrayRef<Offset> above);

/// Returns the range of the result that defines the value at `offset`, if an op
/// on a line above defines it.
std::optional<Range> findResultAbove(const Item &item, Offset offset);

} // namespace llvmlsp
