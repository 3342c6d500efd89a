// These functions decide which part of a document is meant by a cursor that is
// between two parts.
#pragma once

#include "Document/Document.h"

namespace llvmlsp {

/// A marker's item holds the blank lines and comments above it, but to a reader
/// they end the chunk before. Returns whether `offset` is among them.
bool isAboveMarker(const Node *node, Offset offset);

/// Returns the chunk in which a reader sees `offset`, or null for an empty
/// document.
const Scope *chunkAtCursor(const Document &document, Offset offset);

/// Moves each end of `range` that is at a marker's item to the marker's line.
Range betweenMarkers(const Document &document, Range range);

/// Returns the function with a body that is nearest to `offset` in its chunk,
/// or else any op there. Returns null if the chunk has none.
const Node *nearestFunction(const Document &document, Offset offset);

} // namespace llvmlsp
