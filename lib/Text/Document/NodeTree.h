#pragma once

#include "Document/Node.h"

#include <random>

namespace llvmlsp {

/// A document's nodes in order: its text and its line index in one. It is a
/// treap with subtree totals, so that no operation scans the document.
class NodeTree {
public:
  NodeTree() = default;
  NodeTree(const NodeTree &) = delete;
  NodeTree &operator=(const NodeTree &) = delete;
  ~NodeTree();

  Offset size() const { return root ? root->bytes : 0; }
  uint32_t lastLine() const { return root ? root->lineBreaks : 0; }
  Node *first() const { return nodeAt(0); }
  /// Returns the node at `offset`, or the last node if that is past the end.
  /// Returns null only if the tree is empty.
  Node *nodeAt(Offset offset) const;

  /// Lines count from 0. For a line past the last, returns the end of the text.
  Offset lineStart(uint32_t line) const;
  uint32_t lineAt(Offset offset) const;

  /// Puts `nodes` in the place of those that tile `range`.
  void replace(Range range, ArrayRef<NodeRef> nodes);
  /// Call after changing a node's item.
  static void resized(Node &node);

private:
  static void refresh(Node &node);
  static Node *merge(Node *before, Node *after);
  static std::pair<Node *, Node *> split(Node *tree, Offset at);
  static void release(Node *tree);

  Node *root = nullptr;
  std::minstd_rand priorities;
};

} // namespace llvmlsp
