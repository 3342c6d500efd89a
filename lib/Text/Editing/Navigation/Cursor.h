#pragma once

#include "Editing/Navigation/Symbols.h"

namespace llvmlsp {

/// The token at an offset of a document, with a tree of its surroundings.
struct Cursor {
  Cursor(const Document &document, Offset offset)
      : node(document.nodeAt(offset)),
        tree(node ? treeAround(document, *node) : SyntaxTree("")),
        index(tree.at(offset)) {
    if (tree.isResultNumber(index))
      --index;
    // The name that ends at the cursor may be the last of the item before.
    if (index != SyntaxTree::kNone)
      node = document.nodeAt(token().offset);
  }

  /// The node is null for an empty document.
  Node *node;
  SyntaxTree tree;
  /// The index is `kNone` between tokens and in comments.
  SyntaxTree::Index index;

  const Token &token() const { return tree[index]; }
  bool has(TokenRole role) const {
    return index != SyntaxTree::kNone && tree.places[index].role == role;
  }
  bool isOnLocal() const {
    return token().is(Token::Value) || token().is(Token::Block);
  }
  bool isOnAlias() const { return tree.isAlias(index); }
  std::optional<Symbol> symbol() const {
    return node ? resolveSymbol(*node, tree, index) : std::nullopt;
  }
  void moveFromOpToSymbol() {
    if (has(TokenRole::OpName))
      index = tree.ops[tree.places[index].op].symbol;
  }
};

} // namespace llvmlsp
