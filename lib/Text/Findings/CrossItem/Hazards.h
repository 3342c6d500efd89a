// These functions check the memory rules across calls, where the fault depends
// on what the callee does.
#pragma once

#include "Findings/CrossItem/PointerGraph.h"

namespace llvmlsp {

/// Whether any of the function's hazards is a real fault, given what its
/// callees do.
bool meetsHazard(const PointerGraph &graph, PointerGraph::Function function);

/// Adds a finding, in offsets into the document, for each call whose hazard is
/// a real fault.
void reportHazards(const PointerGraph &graph, PointerGraph::Function offender,
                   std::vector<Finding> &findings);

} // namespace llvmlsp
