#pragma once

#include "Document/Node.h"
#include "Document/Runs.h"
#include "Document/Slice.h"

namespace llvmlsp {

/// The way from a slice back to the document, however that has moved since.
class SliceMap {
public:
  struct Origin {
    /// Null for text that the slicer made up.
    NodeRef node;
    uint32_t revision;
    Offset begin;
    /// The slice has only its declaration.
    bool isElided = false;
  };

  /// One for each segment.
  std::vector<Origin> origins;
  /// If `partial` is not null, these are all that the slice has of it.
  const Node *partial = nullptr;
  Run run;

  const Origin &originAt(Offset offset) const;
  /// Nothing if the item there has left the document.
  std::optional<Range> toDocument(Range range) const;
  /// Where `node` starts in the slice; it must be part of it.
  Offset startOf(const Node &node) const;
  /// The same for an offset into its text.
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
  /// If not empty, all that is wanted of the one subject.
  Run run = {};
};

/// Builds the slice of `subjects`, which share a chunk and are whole units.
MappedSlice buildSlice(ArrayRef<Node *> subjects, SliceOptions options = {});

/// The nodes other than `subjects` in their slice, each after the aliases and
/// containers that it needs.
std::vector<Node *> contextOf(ArrayRef<Node *> subjects);

/// A slice with no subject, of a leading part of what `contextOf` gave.
MappedSlice buildContextSlice(ArrayRef<Node *> context, size_t count);

/// Whether the node cannot be parsed for a fault that lies in an alias.
bool isBlocked(const Node &node);

} // namespace llvmlsp
