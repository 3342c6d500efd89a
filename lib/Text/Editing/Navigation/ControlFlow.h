#pragma once

#include "Document/Node.h"
#include "Findings/Finding.h"

namespace llvmlsp {

/// The blocks of a function as its text shows them, so in any dialect and while
/// it is broken.
struct ControlFlow {
  struct Block {
    /// With its `^`, or "entry".
    std::string name;
    Range range;
    /// The first few and the last, abridged, with a line for those between.
    std::vector<std::string> ops = {};
    /// The number of loops that it is in.
    unsigned loopDepth = 0;
    bool isLoopHeader = false;
  };

  struct Edge {
    uint32_t from, to;
    /// Such as "true" or a case's value. May be empty.
    std::string label;
    /// It closes a loop.
    bool isBack = false;
  };

  std::string name;
  std::vector<Block> blocks;
  std::vector<Edge> edges;
};

/// Nothing unless `node` is a function with a body.
std::optional<ControlFlow> controlFlowOf(const Node &node);

/// For Graphviz, with the codes of the errors and warnings on their blocks.
std::string toDot(const ControlFlow &graph, ArrayRef<Diagnostic> diagnostics);

} // namespace llvmlsp
