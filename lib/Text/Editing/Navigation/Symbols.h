// `@symbols` and where they are defined. Symbol tables are containers, whose
// name tables know their members, and other ops within an item, which a tree
// shows.
#pragma once

#include "Document/Trees.h"

namespace llvmlsp {

/// An op that defines a symbol. It is valid until the document changes.
struct Symbol {
  /// The name, without `@` and quotes.
  std::string name;
  std::string opName;
  Node *node = nullptr;
  /// `@name`, or the string that is its `sym_name`.
  Range nameRange;
  /// The whole op.
  Range range;

  bool isFunction() const { return isFunctionOp(opName); }
  /// Returns the name as C++ or Rust spells it, or an empty string if it is not
  /// mangled.
  std::string demangled() const;
};

/// Returns the symbol that `op`, in a tree of `node`, defines. The op must
/// define one.
Symbol symbolOf(Node &node, const SyntaxTree &tree, SyntaxTree::Index op);

/// Returns the symbols that `node` defines in its own scope.
SmallVector<Symbol, 1> symbolsOf(Node &node);

/// Returns the symbol that `token`, in a tree of `node`, defines or names.
std::optional<Symbol> resolveSymbol(Node &node, const SyntaxTree &tree,
                                    SyntaxTree::Index token);

/// Returns the symbol that `name` would mean in the place of `token`.
std::optional<Symbol> lookUpSymbol(Node &node, const SyntaxTree &tree,
                                   SyntaxTree::Index token, StringRef name);

/// Visits the symbols that could be named in the place of `token`, and whose
/// name is `wanted`.
void forEachSymbolAt(Node &node, const SyntaxTree &tree,
                     SyntaxTree::Index token,
                     function_ref<bool(StringRef)> wanted,
                     function_ref<void(const Symbol &)> visit);

/// Visits each token of `node` that names `symbol`, its definition too.
void forEachMention(
    const Symbol &symbol, Node &node,
    function_ref<void(const SyntaxTree &, SyntaxTree::Index)> visit);

/// Returns the nodes that may name `symbol`, in order.
std::vector<Node *> nodesMentioning(const Symbol &symbol);

/// Returns the nodes that define or use any of `names`, in order. Nulls are
/// skipped.
std::vector<Node *> nodesMentioning(ArrayRef<const Name *> names);

/// Returns `@name`, with quotes if it needs them.
std::string spellSymbol(StringRef name);

} // namespace llvmlsp
