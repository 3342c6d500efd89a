#pragma once

#include "Syntax/SyntaxTree.h"

namespace llvmlsp {

/// A string that names a triple, a CPU or features. It is recognised by the
/// tokens around it, so it is found in an alias and in half-typed code too.
struct TargetName {
  enum Kind : uint8_t { Triple, Cpu, Features };

  Kind kind;
  /// The string or, if the string is in a `[...]` list of features, that list.
  Syntax syntax;
  /// The triple of the target attribute around it. It is empty outside such an
  /// attribute, where the module's triple applies.
  std::string triple;
};

std::optional<TargetName> targetNameAt(const SyntaxTree &tree,
                                       SyntaxTree::Index string);

} // namespace llvmlsp
