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
  /// The index of a token, an op or a region in a tree.
  using Index = uint32_t;

  Syntax() = default;
  Syntax(const SyntaxTree &tree, Index begin, Index end);

  /// The tree is null in the result of a failed search.
  const SyntaxTree *tree = nullptr;
  Index begin = 0;
  Index end = 0;

  explicit operator bool() const { return begin < end; }
  size_t size() const { return end - begin; }
  ArrayRef<Token> tokens() const;
  /// Returns an `End` token if there is none.
  const Token &front() const;
  Range range() const;
  Range rangeOr(Range fallback) const { return *this ? range() : fallback; }
  /// Returns the text on one line, without comments.
  std::string text() const { return oneLine(tokens()); }

  Syntax takeFront(size_t count = 1) const;
  Syntax dropFront(size_t count = 1) const;
  /// Returns the terms: single tokens, and bracketed groups with their
  /// brackets.
  SmallVector<Syntax, 4> terms() const;
  /// Returns the part before the first term that starts with `spelling`, or
  /// everything if there is no such term.
  Syntax before(StringRef spelling) const;
  /// Returns the part after that term, or nothing if there is no such term.
  Syntax after(StringRef spelling) const;
  /// Returns the first of the terms that start with `opener`.
  Syntax group(char opener) const;

  /// Returns the comma-separated parts of a group, which need not be closed.
  SmallVector<Syntax, 4> elements() const;
  Syntax element(size_t index) const;
  /// Returns a group's own `key = value` or bare `key`, not a nested one.
  Syntax entry(StringRef key) const;
  /// Returns what follows the `=` of an entry or of an alias's definition.
  Syntax value() const { return dropFront(2); }
  /// Returns the value of `key` in an attribute such as `#a.b<key = value>`.
  Syntax parameter(StringRef key) const;

  // The remaining functions make edits. None of them deletes a comment.

  std::vector<TextEdit> replace(const Twine &replacement) const;
  /// Deletes the tokens, and the blanks before them.
  std::vector<TextEdit> remove() const;
  /// Deletes an element of a group, and one comma.
  std::vector<TextEdit> removeElement() const;
  /// Like `removeElement`, but removing a dictionary's only entry removes the
  /// dictionary too.
  std::vector<TextEdit> removeEntry() const;
  /// Returns where to insert a new last element into a group.
  Insertion newElement() const;
};

} // namespace llvmlsp
