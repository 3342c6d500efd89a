#pragma once

#include "Syntax/Lexer.h"

#include "llvm/ADT/StringMap.h"

namespace llvmlsp {

/// The lines of some printed IR that hold ops, and what each says apart from
/// its locations and from how values, blocks and aliases happen to be named.
class CodeLines {
public:
  /// `text` must outlive it.
  explicit CodeLines(StringRef text);

  /// Without indentation.
  std::vector<StringRef> lines;
  /// Those of locations are left out.
  std::vector<StringRef> aliasLines;

  /// An alias counts as its value. Adds the values and blocks to `names`.
  uint64_t shapeOf(StringRef code, std::vector<StringRef> *names = nullptr);

private:
  /// A hash of some tokens, from which that of a longer run can be made.
  struct Shape {
    uint64_t hash = 0, scale = 1;
    void append(Shape next) {
      hash = hash * next.scale + next.hash;
      scale *= next.scale;
    }
  };
  Shape read(StringRef code, std::vector<StringRef> *names) const;

  llvm::StringMap<Shape> aliases;
  bool hasReadAliases = false;
};

/// Visits the tokens of `code`, but for comments and any `loc(...)`.
void forEachTokenButLocations(StringRef code,
                              function_ref<void(const Token &)> visit);

/// Whether they differ in no more than `CodeLines` overlooks.
bool isSameCode(StringRef one, StringRef other);

} // namespace llvmlsp
