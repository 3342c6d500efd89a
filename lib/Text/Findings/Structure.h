// The findings that follow from how a document was cut, without asking MLIR.
#pragma once

#include "Document/Node.h"
#include "Findings/Finding.h"

namespace llvmlsp {

/// Whether MLIR should never see the node, because it is past a limit, is a
/// stray brace, or holds no code.
bool isUncheckable(const Node &node);

/// Whether `structureFindings` can ever say something of this node.
bool mayHaveStructureFindings(const Node &node);

/// Returns the node's findings, in offsets into the document. They depend on
/// the node's neighbours, so they are worked out afresh each time.
SmallVector<Finding, 0> structureFindings(const Node &node);

/// `bytes` is empty for input from a pipe, whose size is not known.
Finding documentTooLarge(std::optional<size_t> bytes);

} // namespace llvmlsp
