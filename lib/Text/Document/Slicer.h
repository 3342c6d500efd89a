#pragma once

#include "Document/Node.h"
#include "Document/Runs.h"
#include "Document/Slice.h"

namespace llvmlsp {

/// Maps offsets in a slice back to the document, even after edits have moved
/// its items.
class SliceMap {
public:
  struct Origin {
    /// The node is null for text that the slicer made up.
    NodeRef node;
    uint32_t revision;
    Offset begin;
    /// The slice has only the item's declaration.
    bool isElided = false;
  };

  /// There is one origin for each segment.
  std::vector<Origin> origins;
  /// If `partial` is not null, the slice has only the lines of that node that
  /// are in `run`.
  const Node *partial = nullptr;
  Run run;

  const Origin &originAt(Offset offset) const;
  /// Returns nothing if the item at `range` has left the document.
  std::optional<Range> toDocument(Range range) const;
  /// Returns where `node` starts in the slice, which must include it.
  Offset startOf(const Node &node) const;
  /// Maps an offset in the text of `node` to the slice.
  Offset toSlice(const Node &node, Offset offset) const;
};

struct MappedSlice {
  Slice slice;
  SliceMap map;
};

struct SliceOptions {
  /// The document may lack symbols, for which declarations are then made up.
  bool isExcerpt = false;
  /// The context keeps its bodies, for a tool that has no stubs for them.
  bool keepsBodies = false;
  /// If this is not empty, the slice has only these lines of its one subject.
  Run run = {};
};

/// Builds the slice of `subjects`, which share a chunk and are whole units.
MappedSlice buildSlice(ArrayRef<Node *> subjects, SliceOptions options = {});

/// Returns the nodes other than `subjects` in their slice, each after the
/// aliases and containers that it needs.
std::vector<Node *> contextOf(ArrayRef<Node *> subjects);

/// Builds a slice that has no subject, from the first `count` of the nodes that
/// `contextOf` returned.
MappedSlice buildContextSlice(ArrayRef<Node *> context, size_t count);

/// Whether the node cannot be parsed because of a fault in an alias that it
/// uses.
bool isBlocked(const Node &node);

} // namespace llvmlsp
