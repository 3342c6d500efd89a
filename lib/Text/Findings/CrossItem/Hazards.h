// The half of each memory rule that lies in a callee.
#pragma once

#include "Findings/CrossItem/PointerGraph.h"

namespace llvmlsp {

/// Whether a callee makes a fault of any of the function's hazards.
bool meetsHazard(const PointerGraph &graph, PointerGraph::Function function);

/// Adds a finding, in offsets into the document, for each call where one does.
void reportHazards(const PointerGraph &graph, PointerGraph::Function offender,
                   std::vector<Finding> &findings);

} // namespace llvmlsp
