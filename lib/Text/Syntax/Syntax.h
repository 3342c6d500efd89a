#pragma once

#include "Syntax/Lexer.h"
#include "Syntax/TextEdit.h"

namespace llvmlsp {

class SyntaxTree;

/// Some consecutive tokens of a tree, such as an attribute, a type or a list. A
/// search that fails gives an empty one, so searches chain, and `rangeOr` names
/// the fallback once.
class Syntax {
public:
  /// Of a token, an op or a region in a tree.
  using Index = uint32_t;

  Syntax() = default;
  Syntax(const SyntaxTree &tree, Index begin, Index end);

  /// Null if it is the result of a failed search.
  const SyntaxTree *tree = nullptr;
  Index begin = 0;
  Index end = 0;

  explicit operator bool() const { return begin < end; }
  size_t size() const { return end - begin; }
  ArrayRef<Token> tokens() const;
  /// An `End` token if there is none.
  const Token &front() const;
  Range range() const;
  Range rangeOr(Range fallback) const { return *this ? range() : fallback; }
  /// On one line, without comments.
  std::string text() const { return oneLine(tokens()); }

  Syntax takeFront(size_t count = 1) const;
  Syntax dropFront(size_t count = 1) const;
  /// Its parts: single tokens, and bracketed groups with their brackets.
  SmallVector<Syntax, 4> terms() const;
  /// Up to the first term that starts with `spelling`; all if there is none.
  Syntax before(StringRef spelling) const;
  /// From the term after that one; nothing if there is none.
  Syntax after(StringRef spelling) const;
  /// The first of the terms that start with `opener`.
  Syntax group(char opener) const;

  /// For a group, which need not be closed: its comma-separated parts.
  SmallVector<Syntax, 4> elements() const;
  Syntax element(size_t index) const;
  /// For a group: its own `key = value` or bare `key`, not one further in.
  Syntax entry(StringRef key) const;
  /// For an entry or an alias's definition: what follows the `=`.
  Syntax value() const { return dropFront(2); }
  /// For an attribute such as `#a.b<key = value>`: that value.
  Syntax parameter(StringRef key) const;

  // Edits. None of them deletes a comment.

  std::vector<TextEdit> replace(const Twine &replacement) const;
  /// Deletes the blanks before it too.
  std::vector<TextEdit> remove() const;
  /// For one of a group's elements: deletes it and one comma.
  std::vector<TextEdit> removeElement() const;
  /// The same for an entry, but a dictionary goes with its last one.
  std::vector<TextEdit> removeEntry() const;
  /// For a group: the place of a new last element.
  Insertion newElement() const;
};

} // namespace llvmlsp
