#pragma once

#include "lib/Legacy/Tokens.h"

namespace llvmlsp::legacy {

/// The outline of an op, in custom or generic form, as far as tokens tell.
struct Op {
  /// Nothing unless the token is the name of an op with its dialect.
  static std::optional<Op> at(const Tokens &tokens, size_t index);

  const Tokens &tokens;
  StringRef name;
  /// The index of the name.
  size_t head;
  bool isGeneric;
  /// The index of the `:` before its types or, without one, of where it ends.
  size_t colon = 0;
  /// The comma-separated types after the colon. `(a, b) -> c` is one.
  SmallVector<Span, 2> types = {};

  /// The index of the first such bracket outside any other, or 0.
  size_t group(char bracket) const;
  /// The index of the first value outside any bracket, or 0.
  size_t firstValue() const;
  /// The `a` and `b` of `(a, b) -> c`.
  SmallVector<Span, 4> operandTypes() const;
  /// The last type written, whether or not `->` or `to` precedes it.
  Span lastType() const;

  /// `key = value`, among its attributes or properties.
  Span entry(StringRef key) const;
  /// For the generic form: the edit that adds `entries` to them.
  TextEdit addEntries(const Twine &entries) const;
  std::vector<TextEdit> removeEntry(Span entry) const;

private:
  SmallVector<size_t, 2> dictionaries() const;
};

} // namespace llvmlsp::legacy
