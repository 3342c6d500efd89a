#pragma once

#include "Syntax/SyntaxTree.h"

namespace llvmlsp {

/// A string that names a triple, a CPU or features. The tokens around it tell,
/// so it is found in an alias and in half-typed code too.
struct TargetName {
  enum Kind : uint8_t { Triple, Cpu, Features };

  Kind kind;
  /// The string or, if it is one in a `[...]` of features, that list.
  Syntax syntax;
  /// The triple of the target attribute around it. Empty outside of one, where
  /// the module's holds.
  std::string triple;
};

std::optional<TargetName> targetNameAt(const SyntaxTree &tree,
                                       SyntaxTree::Index string);

} // namespace llvmlsp
