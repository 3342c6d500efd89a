#pragma once

#include "Findings/CrossItem/PointerGraph.h"

namespace llvmlsp {

/// Adds a finding, in offsets into the document, for each op of `offender` that
/// breaks one of its promises.
void reportBrokenPromises(PointerGraph &graph, PointerGraph::Function offender,
                          std::vector<Finding> &findings);

} // namespace llvmlsp
