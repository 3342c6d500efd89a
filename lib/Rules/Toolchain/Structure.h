// The findings that follow from how a document was cut, without asking MLIR.
#pragma once

#include "lib/Rules/Codes.h"
#include "lib/Source/Node.h"

namespace llvmlsp {

/// Whether MLIR should never see the node, because it is past a limit, is a
/// stray brace, or holds no code.
bool isUncheckable(const Node &node);

/// Whether `structureFindings` can ever say something of this node.
bool mayHaveStructureFindings(const Node &node);

/// In offsets into the document. They depend on the node's neighbours, so they
/// are worked out afresh each time.
SmallVector<Finding, 0> structureFindings(const Node &node);

Finding documentTooLarge(size_t bytes);

} // namespace llvmlsp
