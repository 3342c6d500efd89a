#pragma once

#include "Document/Node.h"

#include "llvm/ADT/DenseSet.h"

namespace llvmlsp {

/// What a change to a document did to its nodes.
struct Changes {
  /// Nodes that left, or whose text changed: what was said of them is void.
  std::vector<NodeRef> gone;
  /// Nodes with new text.
  std::vector<NodeRef> edited;
  /// Every node whose slice changed, the edited ones too. Some may have left.
  std::vector<NodeRef> stale;
  /// If one node was edited: where in it the new text ends.
  std::optional<Offset> typedAt = {};
};

/// Follows one change through the dependency graph.
class Invalidation {
public:
  explicit Invalidation(Changes &changes) : changes(changes) {}

  /// The node's own slice changed.
  void touch(Node &node);
  /// What the node gives to other slices changed, so each of them gets a fresh
  /// chance to be usable. Call it while the node is linked.
  void touchDependents(Node &node);
  /// Leaves the node out of other slices from now on.
  void quarantine(Node &node);
  /// Call when the graph changed shape, so that every path is followed anew.
  void forgetRoutes();
  /// Call once the graph is in its new shape.
  void finish();

private:
  void spread(Node &from, function_ref<void(Node &)> reached);

  Changes &changes;
  llvm::DenseSet<const Node *> touched;
  llvm::DenseSet<const Node *> spreadFrom;
  llvm::DenseSet<const Name *> spreadThrough;
};

} // namespace llvmlsp
