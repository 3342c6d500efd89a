#pragma once

#include "Syntax/SyntaxTree.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

namespace llvmlsp {

/// The `%values` and `^blocks` of a tree, under MLIR's rules of scope.
class Locals {
public:
  struct Definition {
    SyntaxTree::Index token;
    /// Where the name may be used.
    Range scope;
    /// Before this, a use of the name is a forward reference.
    Offset visibleFrom;
  };

  /// If `only` is given, just that name is resolved, which takes less time.
  explicit Locals(const SyntaxTree &tree, StringRef only = "");

  /// Returns the definition that a value or block token defines or names, or
  /// null if it is undefined.
  const Definition *resolve(SyntaxTree::Index token) const;
  ArrayRef<Definition> named(StringRef name) const;
  /// Returns the values that are defined before `offset`, the nearest first.
  std::vector<SyntaxTree::Index> valuesAt(Offset offset) const;

private:
  void define(SyntaxTree::Index token, Range scope, Offset visibleFrom);
  void defineIfArgument(SyntaxTree::Index token);
  SmallVector<uint32_t> candidatesFor(SyntaxTree::Index token) const;
  bool looksLikeArgument(SyntaxTree::Index token) const;

  const SyntaxTree &tree;
  llvm::StringMap<SmallVector<Definition, 1>> definitions;
  /// Each function reuses the same names. For a name that has many definitions,
  /// this holds their indices by the offsets at which their scopes begin, and
  /// by those of their tokens.
  llvm::DenseMap<std::pair<StringRef, Offset>, SmallVector<uint32_t, 1>>
      byPlace;
};

} // namespace llvmlsp
