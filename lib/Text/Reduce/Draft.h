#pragma once

#include "Messages/ValueTypes.h"
#include "Syntax/Blocks.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"

namespace llvmlsp {

/// A text that is to be cut down, with what its drafts need to know of it.
struct Original {
  using Index = SyntaxTree::Index;

  Original(std::string text, const ValueTypes &known);

  const std::string text;
  const SyntaxTree tree;
  /// For each use of a value or block, the token that defines it.
  std::vector<Index> definitionOf;
  /// By the token that defines a value or a group of them.
  llvm::DenseMap<Index, SmallVector<std::string, 1>> typesOf;
};

/// An original without some of its tokens. A value that loses its definition
/// and keeps a use becomes an argument of its function, or else poison.
class Draft {
public:
  using Index = SyntaxTree::Index;

  explicit Draft(const Original &original)
      : original(original), tree(original.tree), isGone(tree.size()) {}

  void remove(Syntax part) {
    isGone.set(part.begin, std::min(part.end, tree.size()));
  }
  void removeOp(Index op) {
    remove(tree.span(tree.ops[op].first, tree.ops[op].last + 1));
  }
  /// With one of the commas of its group.
  void removeElement(Syntax element);
  void keep(Syntax part) { isGone.reset(part.begin, part.end); }
  /// Puts other text in the place of a token, which is then kept.
  void respell(Index token, std::string text) {
    isGone.reset(token);
    respelt[token] = std::move(text);
  }
  bool has(Index token) const { return !isGone[token]; }

  /// Nothing if a type that it needs is not known.
  std::optional<std::string> finish() &&;

private:
  bool substitute(Index value);
  /// The parameters of a function that nothing names, and that can take more.
  Syntax openParameters(Index function);
  std::string print() const;

  const Original &original;
  const SyntaxTree &tree;
  llvm::BitVector isGone;
  llvm::DenseMap<Index, std::string> respelt, appended;
  llvm::DenseMap<Index, Syntax> parameters;
};

} // namespace llvmlsp
