#pragma once

#include "lib/Source/Finding.h"
#include "lib/Source/Lexer.h"

namespace llvmlsp::legacy {

/// The tokens from index `begin` up to but excluding `end`.
struct Span {
  size_t begin = 0;
  size_t end = 0;

  static Span single(size_t index) { return {index, index + 1}; }
  size_t size() const { return end - begin; }
  explicit operator bool() const { return begin < end; }
};

/// The code of a text, with its brackets paired. The sizes of LLVM's arrays and
/// vectors are tokens of their own: `array<4xi8>` holds `4`, `x` and `i8`.
class Tokens {
public:
  explicit Tokens(StringRef text);

  size_t size() const { return tokens.size() - 1; }
  /// Any index will do: outside the text, there are `End` tokens.
  const Token &operator[](size_t index) const {
    return tokens[std::min(index, size())];
  }

  /// The index after a token or, if it opens a group, after the group.
  size_t after(size_t index) const {
    return index < size() ? ends[index] : index + 1;
  }
  /// Whether this bracket stands there, and is closed.
  bool opens(size_t index, char bracket) const {
    return (*this)[index].is(bracket) && after(index) > index + 1;
  }
  /// The comma-separated parts of the group that opens at `index`.
  SmallVector<Span, 4> elements(size_t index) const;
  /// Empty if no type starts there.
  Span typeAt(size_t index) const;

  Range rangeOf(Span span) const {
    return {(*this)[span.begin].offset, (*this)[span.end - 1].end()};
  }
  /// On one line, without comments.
  std::string textOf(Span span) const;

  /// Comments among the tokens stay.
  std::vector<TextEdit> replace(Span span, const Twine &replacement) const;
  /// Removes the blanks before the tokens too.
  std::vector<TextEdit> remove(Span span) const;
  TextEdit insertBefore(size_t index, const Twine &addition) const {
    return TextEdit::insert((*this)[index].offset, addition);
  }
  TextEdit insertAfter(size_t index, const Twine &addition) const {
    return TextEdit::insert((*this)[index].end(), addition);
  }

private:
  void pairBrackets();
  StringRef gapBefore(size_t index) const {
    return text.slice((*this)[index - 1].end(), (*this)[index].offset);
  }

  StringRef text;
  /// The last is an `End`.
  std::vector<Token> tokens;
  std::vector<uint32_t> ends;
};

} // namespace llvmlsp::legacy
