#pragma once

#include "Syntax/SyntaxTree.h"

namespace llvmlsp {

/// The parts of one op of a tree, in custom or in generic form. All of them are
/// empty for an op that has no text.
class OpSyntax {
public:
  using Index = SyntaxTree::Index;

  OpSyntax() = default;
  /// `op` may be none.
  OpSyntax(const SyntaxTree &tree, Index op)
      : tree(op == SyntaxTree::kNone ? nullptr : &tree), op(op) {}
  /// The op whose name is `token`, if there is one.
  static OpSyntax namedAt(const SyntaxTree &tree, Index token);

  explicit operator bool() const { return tree; }
  StringRef name() const { return tree ? tree->nameOf(op) : ""; }
  /// The token of the name.
  Index head() const { return tree ? tree->ops[op].name : SyntaxTree::kNone; }
  bool isGeneric() const { return tree && tree->isGeneric(op); }
  /// All that follows the name.
  Syntax rest() const;
  /// Its tokens of one kind, without those in its regions.
  SmallVector<Syntax, 4> tokensOf(Token::Kind kind) const;

  SmallVector<Syntax, 4> results() const;
  /// The values that follow its name, each with any `#1`.
  SmallVector<Syntax, 4> operands() const;
  SmallVector<Syntax, 4> successors() const { return tokensOf(Token::Block); }
  /// With their braces.
  SmallVector<Syntax, 2> regions() const;
  /// The name that it defines: `@name`, or the string of its `sym_name`.
  Syntax symbol() const;
  /// The first such bracket before its types, outside any other.
  Syntax group(char opener) const { return rest().before(":").group(opener); }
  /// Its `loc(...)`.
  Syntax location() const;

  /// What follows its `:`, up to a region or its location.
  Syntax signature() const;
  /// The comma-separated types there. `(a, b) -> c` is one.
  SmallVector<Syntax, 2> types() const;
  /// The `a` and `b` of `(a, b) -> c`.
  SmallVector<Syntax, 4> operandTypes() const;
  /// The last of its types, whether or not `->` or `to` precedes it.
  Syntax lastType() const;

  /// Its own `key = value` or `key`, never one inside another attribute.
  Syntax attribute(StringRef key) const;
  /// The place for one of the attributes that the op's definition lists. In
  /// custom form, that is known only for a function, a module, or an op that
  /// has a dictionary already.
  std::optional<Insertion> newAttribute() const;
  /// The same for an op whose dictionary is known to come before its types, as
  /// that of a load, a call or a global does.
  Insertion newAttributeBeforeTypes() const;
  /// The place for any other attribute.
  std::optional<Insertion> newDiscardableAttribute() const;

private:
  /// Its properties, in `<{...}>`, and its dictionary.
  Syntax properties() const;
  Syntax dictionary() const;
  /// The `<key = value>` that holds them in newer versions of MLIR.
  Syntax propertyList() const;

  const SyntaxTree *tree = nullptr;
  Index op = SyntaxTree::kNone;
};

} // namespace llvmlsp
