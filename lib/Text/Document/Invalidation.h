#pragma once

#include "Document/Node.h"

#include "llvm/ADT/DenseSet.h"

namespace llvmlsp {

/// What a change to a document did to its nodes.
struct Changes {
  /// The nodes that were removed or whose text changed. Their earlier results
  /// are invalid.
  std::vector<NodeRef> gone;
  /// The nodes that have new text.
  std::vector<NodeRef> edited;
  /// Every node whose slice changed, including the edited ones. Some may have
  /// left the document since.
  std::vector<NodeRef> stale;
  /// If exactly one node was edited, the offset in it at which the new text
  /// ends.
  std::optional<Offset> typedAt = {};
};

/// Follows one change through the dependency graph.
class Invalidation {
public:
  explicit Invalidation(Changes &changes) : changes(changes) {}

  /// Marks the node as stale, because its own slice changed.
  void touch(Node &node);
  /// Marks as stale every node whose slice includes this one, because what it
  /// contributes to them changed. It also lifts their quarantine. Call it while
  /// the node is linked.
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
