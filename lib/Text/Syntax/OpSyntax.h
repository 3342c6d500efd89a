#pragma once

#include "Syntax/SyntaxTree.h"

namespace llvmlsp {

/// The parts of one op of a tree, in custom or in generic form. All of them are
/// empty for an op that has no text.
class OpSyntax {
public:
  using Index = SyntaxTree::Index;

  OpSyntax() = default;
  /// `op` may be `SyntaxTree::kNone`.
  OpSyntax(const SyntaxTree &tree, Index op)
      : tree(op == SyntaxTree::kNone ? nullptr : &tree), op(op) {}
  /// Returns the op whose name is `token`, if there is one.
  static OpSyntax namedAt(const SyntaxTree &tree, Index token);

  explicit operator bool() const { return tree; }
  StringRef name() const { return tree ? tree->nameOf(op) : ""; }
  /// Returns the token of the op's name.
  Index head() const { return tree ? tree->ops[op].name : SyntaxTree::kNone; }
  bool isGeneric() const { return tree && tree->isGeneric(op); }
  /// Returns everything that follows the op's name.
  Syntax rest() const;
  /// Returns the op's tokens of one kind, without those in its regions.
  SmallVector<Syntax, 4> tokensOf(Token::Kind kind) const;

  SmallVector<Syntax, 4> results() const;
  /// Returns the values that follow the op's name, each with any `#1`.
  SmallVector<Syntax, 4> operands() const;
  SmallVector<Syntax, 4> successors() const { return tokensOf(Token::Block); }
  /// Returns the op's regions, with their braces.
  SmallVector<Syntax, 2> regions() const;
  /// Returns the name that the op defines: `@name`, or the string of its
  /// `sym_name`.
  Syntax symbol() const;
  /// Returns the first outermost group that starts with `opener` before the
  /// op's types.
  Syntax group(char opener) const { return rest().before(":").group(opener); }
  /// Returns the op's `loc(...)`.
  Syntax location() const;

  /// Returns what follows the op's `:`, up to a region or its location.
  Syntax signature() const;
  /// Returns the comma-separated types of the signature. `(a, b) -> c` counts
  /// as one.
  SmallVector<Syntax, 2> types() const;
  /// Returns the `a` and `b` of `(a, b) -> c`.
  SmallVector<Syntax, 4> operandTypes() const;
  /// Returns the op's last type, whether or not `->` or `to` precedes it.
  Syntax lastType() const;

  /// Returns the op's own `key = value` or `key`, never one inside another
  /// attribute.
  Syntax attribute(StringRef key) const;
  /// Returns where to insert one of the attributes that the op's definition
  /// lists. In custom form, that is known only for a function, a module, or an
  /// op that has a dictionary already.
  std::optional<Insertion> newAttribute() const;
  /// Like `newAttribute`, but for an op whose dictionary is known to come
  /// before its types, as that of a load, a call or a global does.
  Insertion newAttributeBeforeTypes() const;
  /// Returns where to insert an attribute that the op's definition does not
  /// list.
  std::optional<Insertion> newDiscardableAttribute() const;

private:
  /// These return the op's properties, in `<{...}>`, and its attribute
  /// dictionary.
  Syntax properties() const;
  Syntax dictionary() const;
  /// Returns the `<key = value>` list that holds the properties in newer
  /// versions of MLIR.
  Syntax propertyList() const;

  const SyntaxTree *tree = nullptr;
  Index op = SyntaxTree::kNone;
};

} // namespace llvmlsp
