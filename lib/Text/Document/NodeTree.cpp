#include "Document/NodeTree.h"

namespace llvmlsp {

Offset Node::offset() const {
  Offset total = left ? left->bytes : 0;
  for (const Node *node = this; node->parent; node = node->parent)
    if (node == node->parent->right)
      total += node->parent->bytes - node->bytes;
  return total;
}

/// Returns the neighbour on the side `towards`.
static Node *step(const Node *node, Node *Node::*towards, Node *Node::*away,
                  Node *Node::*up) {
  if (Node *found = node->*towards) {
    while (found->*away)
      found = found->*away;
    return found;
  }
  while (node->*up && node->*up->*towards == node)
    node = node->*up;
  return node->*up;
}

Node *Node::next() const {
  return step(this, &Node::right, &Node::left, &Node::parent);
}

Node *Node::previous() const {
  return step(this, &Node::left, &Node::right, &Node::parent);
}

NodeTree::~NodeTree() { release(root); }

Node *NodeTree::nodeAt(Offset offset) const {
  Node *node = root;
  while (node) {
    Offset before = node->left ? node->left->bytes : 0;
    Offset through = before + node->item.text.size();
    if (offset < before) {
      node = node->left;
    } else if (offset >= through && node->right) {
      offset -= through;
      node = node->right;
    } else {
      break;
    }
  }
  return node;
}

Offset NodeTree::lineStart(uint32_t line) const {
  if (line == 0)
    return 0;
  for (const Node *node = root; node;) {
    uint32_t before = node->left ? node->left->lineBreaks : 0;
    ArrayRef<Offset> own = node->item.lineStarts;
    if (line <= before) {
      node = node->left;
    } else if (line - before <= own.size()) {
      return node->offset() + own[line - before - 1];
    } else {
      line -= before + own.size();
      node = node->right;
    }
  }
  return size();
}

uint32_t NodeTree::lineAt(Offset offset) const {
  const Node *node = nodeAt(offset);
  if (!node)
    return 0;
  ArrayRef<Offset> own = node->item.lineStarts;
  uint32_t line = llvm::upper_bound(own, offset - node->offset()) - own.begin();
  line += node->left ? node->left->lineBreaks : 0;
  for (; node->parent; node = node->parent)
    if (node == node->parent->right)
      line += node->parent->lineBreaks - node->lineBreaks;
  return line;
}

void NodeTree::replace(Range range, ArrayRef<NodeRef> nodes) {
  auto [before, rest] = split(root, range.begin);
  auto [removed, after] = split(rest, range.size());
  release(removed);
  for (const NodeRef &node : nodes) {
    node->Retain();
    node->priority = priorities();
    refresh(*node);
    before = merge(before, node.get());
  }
  root = merge(before, after);
  if (root)
    root->parent = nullptr;
}

void NodeTree::resized(Node &node) {
  for (Node *above = &node; above; above = above->parent)
    refresh(*above);
}

void NodeTree::refresh(Node &node) {
  node.bytes = node.item.text.size();
  node.lineBreaks = node.item.lineStarts.size();
  for (Node *child : {node.left, node.right}) {
    if (!child)
      continue;
    child->parent = &node;
    node.bytes += child->bytes;
    node.lineBreaks += child->lineBreaks;
  }
}

Node *NodeTree::merge(Node *before, Node *after) {
  if (!before || !after)
    return before ? before : after;
  if (before->priority > after->priority) {
    before->right = merge(before->right, after);
    refresh(*before);
    return before;
  }
  after->left = merge(before, after->left);
  refresh(*after);
  return after;
}

std::pair<Node *, Node *> NodeTree::split(Node *tree, Offset at) {
  if (!tree)
    return {};
  Offset through = tree->bytes - (tree->right ? tree->right->bytes : 0);
  if (through <= at) {
    auto [before, after] = split(tree->right, at - through);
    tree->right = before;
    refresh(*tree);
    return {tree, after};
  }
  auto [before, after] = split(tree->left, at);
  tree->left = after;
  refresh(*tree);
  return {before, tree};
}

void NodeTree::release(Node *tree) {
  if (!tree)
    return;
  release(tree->left);
  release(tree->right);
  tree->isLive = false;
  tree->Release();
}

} // namespace llvmlsp
