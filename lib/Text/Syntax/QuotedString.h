#pragma once

#include "Syntax/Lexer.h"

namespace llvmlsp {

/// A string token's value, and the way from that value back to the source.
class QuotedString {
public:
  explicit QuotedString(const Token &token);

  StringRef value() const { return decoded; }
  /// Returns the source that spells `part` of the value, escapes included.
  Range sourceOf(Range part) const;
  /// Returns the source between the quotes.
  Range contents() const { return sourceOf(Range::sized(0, decoded.size())); }
  /// Returns the index in the value of the byte spelt at `offset`.
  Offset indexAt(Offset offset) const;

private:
  std::string decoded;
  /// Where each byte of the value is spelt, and then where the last one ends.
  std::vector<Offset> offsets;
};

/// Returns the name in `@name`, `@"name"`, `"name"` or a bare word.
std::string unquotedName(StringRef spelling);

/// Returns `value` as an MLIR string literal.
std::string quote(StringRef value);

} // namespace llvmlsp
