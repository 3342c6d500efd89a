#pragma once

#include "Document/Node.h"
#include "Findings/Finding.h"

namespace llvmlsp {

/// The blocks of a function as its text shows them, which works in any dialect
/// and while the function is broken.
struct ControlFlow {
  struct Block {
    /// The block's name with its `^`, or "entry".
    std::string name;
    Range range;
    /// The block's first few ops and its last, abridged, with one line that
    /// stands for those between.
    std::vector<std::string> ops = {};
    /// The number of loops that the block is in.
    unsigned loopDepth = 0;
    bool isLoopHeader = false;
  };

  struct Edge {
    uint32_t from, to;
    /// A label such as "true" or a case's value. It may be empty.
    std::string label;
    /// The edge is a loop's back edge.
    bool isBack = false;
  };

  std::string name;
  std::vector<Block> blocks;
  std::vector<Edge> edges;
};

/// Returns nothing unless `node` is a function with a body.
std::optional<ControlFlow> controlFlowOf(const Node &node);

/// Prints the graph for Graphviz, with the codes of the errors and warnings on
/// their blocks.
std::string toDot(const ControlFlow &graph, ArrayRef<Diagnostic> diagnostics);

} // namespace llvmlsp
