// `@symbols` and where they are defined. Symbol tables are containers, whose
// name tables know their members, and other ops within an item, which a tree
// shows.
#pragma once

#include "Document/Trees.h"

namespace llvmlsp {

/// An op that defines a symbol. Valid until the document changes.
struct Symbol {
  /// Without `@` and quotes.
  std::string name;
  std::string opName;
  Node *node = nullptr;
  /// `@name`, or the string that is its `sym_name`.
  Range nameRange;
  /// The whole op.
  Range range;

  bool isFunction() const { return isFunctionOp(opName); }
  /// Its name as C++ or Rust spells it. Empty if it is not mangled.
  std::string demangled() const;
};

/// What the `op` of a tree of `node` defines. It must define something.
Symbol symbolOf(Node &node, const SyntaxTree &tree, SyntaxTree::Index op);

/// What `node` defines in its own scope.
SmallVector<Symbol, 1> symbolsOf(Node &node);

/// What `token`, in a tree of `node`, defines or names.
std::optional<Symbol> resolveSymbol(Node &node, const SyntaxTree &tree,
                                    SyntaxTree::Index token);

/// The symbol that `name` would mean in the place of `token`.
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

/// The nodes that may name `symbol`, in order.
std::vector<Node *> nodesMentioning(const Symbol &symbol);

/// The nodes that define or use any of `names`, in order. Nulls are skipped.
std::vector<Node *> nodesMentioning(ArrayRef<const Name *> names);

/// `@name`, with quotes if it needs them.
std::string spellSymbol(StringRef name);

} // namespace llvmlsp
