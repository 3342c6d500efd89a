#pragma once

#include "lib/Query/Navigation/Symbols.h"

namespace llvmlsp {

/// The token at an offset of a document, with a sketch of its surroundings.
struct Cursor {
  Cursor(const Document &document, Offset offset)
      : node(document.nodeAt(offset)),
        sketch(node ? Sketch::around(document, *node) : Sketch("", 0)),
        index(sketch.at(offset)) {
    if (sketch.isResultNumber(index))
      --index;
    // The name that ends at the cursor may be the last of the item before.
    if (index != Sketch::kNone)
      node = document.nodeAt(token().offset);
  }

  /// Null for an empty document.
  Node *node;
  Sketch sketch;
  /// None between tokens and in comments.
  Sketch::Index index;

  const Token &token() const { return sketch[index]; }
  bool has(Sketch::Role role) const {
    return index != Sketch::kNone && sketch.places[index].role == role;
  }
  bool isOnLocal() const {
    return token().is(Token::Value) || token().is(Token::Block);
  }
  bool isOnAlias() const { return sketch.isAlias(index); }
  std::optional<Symbol> symbol() const {
    return node ? resolveSymbol(*node, sketch, index) : std::nullopt;
  }
  void moveFromOpToSymbol() {
    if (has(Sketch::OpName))
      index = sketch.ops[sketch.places[index].op].symbol;
  }
};

} // namespace llvmlsp
