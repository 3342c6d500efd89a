#pragma once

#include "lib/Query/Sketch/Sketch.h"

namespace llvmlsp {

/// The `%values` and `^blocks` of a sketch, under MLIR's rules of scope.
class Locals {
public:
  struct Definition {
    Sketch::Index token;
    /// Where the name may be used.
    Range scope;
    /// Before this, a use of the name is a forward reference.
    Offset visibleFrom;
  };

  /// Given a name, it knows only that one, and takes less time.
  explicit Locals(const Sketch &sketch, StringRef only = "");

  /// What a value or block token defines or names. Null if it is undefined.
  const Definition *resolve(Sketch::Index token) const;
  ArrayRef<Definition> named(StringRef name) const;
  /// The values that are defined by `offset`, the nearest first.
  std::vector<Sketch::Index> valuesAt(Offset offset) const;

private:
  void define(Sketch::Index token, Range scope, Offset visibleFrom);
  void defineIfArgument(Sketch::Index token);
  bool looksLikeArgument(Sketch::Index token) const;

  const Sketch &sketch;
  llvm::StringMap<SmallVector<Definition, 1>> definitions;
};

} // namespace llvmlsp
