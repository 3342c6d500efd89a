#pragma once

#include "lib/Source/Finding.h"
#include "lib/Source/Lexer.h"

namespace llvmlsp {

/// A view of some tokens that knows about brackets: the way to the text of an
/// attribute, for which MLIR records no range. A search that fails gives an
/// empty view, so searches chain, and `rangeOr` names the fallback once.
class Syntax {
public:
  Syntax() = default;
  explicit Syntax(ArrayRef<Token> tokens) : run(tokens) {}

  ArrayRef<Token> tokens() const { return run; }
  explicit operator bool() const { return !run.empty(); }
  Range range() const { return {run.front().offset, run.back().end()}; }
  Range rangeOr(Range fallback) const { return *this ? range() : fallback; }

  /// Its parts: single tokens, and bracketed groups with their brackets.
  SmallVector<Syntax, 4> terms() const;
  /// The `index`th of the terms that start with `opener`.
  Syntax group(char opener, size_t index = 0) const;
  /// For a group: the comma-separated elements between its brackets.
  SmallVector<Syntax, 4> elements() const;
  Syntax element(size_t index) const;

  /// The first `key = value`, or bare `key` of a dictionary, at any depth.
  Syntax entry(StringRef key) const;
  /// For an entry: what follows the `=`.
  Syntax value() const {
    return Syntax(run.drop_front(run.size() > 2 ? 2 : run.size()));
  }

  /// For one of a group's elements: the edits that delete it and one comma.
  std::vector<TextEdit> removal() const;

private:
  ArrayRef<Token> run;
};

} // namespace llvmlsp
