#pragma once

#include "Syntax/SyntaxTree.h"

#include "llvm/Support/Allocator.h"

namespace llvmlsp {

/// The tokens of one op from its name on, or those of an alias's definition,
/// while they are being respelt. Several changes can work on it in turn. The
/// tokens that are left where they were need no edit, so errors and locations
/// still find them.
class OpDraft {
public:
  using Index = SyntaxTree::Index;

  struct Piece {
    /// The text is empty for a region, which is one piece.
    StringRef text;
    Token::Kind kind = Token::End;
    /// Whether a blank precedes the piece.
    bool isSpaced = false;
    /// The token is `kNone` if the piece is made up.
    Index token = SyntaxTree::kNone;
  };
  using Pieces = SmallVector<Piece, 8>;

  /// The pieces from `begin` up to but excluding `end`.
  struct Span {
    size_t begin = 0, end = 0;

    size_t size() const { return end - begin; }
    explicit operator bool() const { return begin < end; }
  };

  explicit OpDraft(const SyntaxTree &tree) : tree(tree) {}
  /// Starts afresh, on another op. Returns false if one of its brackets is not
  /// closed, as while it is being typed. The draft must then not be used.
  [[nodiscard]] bool load(Index op);
  /// Like `load`, but for a block's label and arguments. The draft then has no
  /// name, like that of an alias.
  [[nodiscard]] bool loadLabel(Index label);

  size_t size() const { return pieces.size(); }
  /// Returns an empty piece if `at` is out of bounds, so callers need no check
  /// for a neighbour.
  const Piece &operator[](size_t at) const {
    return at < size() ? pieces[at] : nothing;
  }
  bool is(size_t at, StringRef text) const { return (*this)[at].text == text; }
  /// Returns the op's name, without any quotes. It is empty for an alias.
  StringRef name() const { return isOp ? pieces[0].text.trim('"') : ""; }
  bool isGeneric() const { return isOp && pieces[0].kind == Token::String; }
  /// Returns where the piece is written, or else the op's name.
  Range rangeOf(size_t at) const;

  /// Returns the piece after this one, or after the group that it opens.
  size_t skip(size_t at) const;
  /// Like `skip`, but `%a#1`, `-1` and `name<...>` count as one.
  size_t skipTerm(size_t at) const;
  /// Returns the first such piece from `from` on that is in no group.
  std::optional<size_t> find(StringRef text, size_t from = 1) const;
  /// Returns where the op's location starts, or else its end.
  size_t endOfSyntax() const;
  /// Returns the comma-separated parts of a span.
  SmallVector<Span, 4> split(Span span) const;
  SmallVector<Span, 4> elementsOf(size_t opener) const {
    return split({opener + 1, std::max(opener + 1, skip(opener) - 1)});
  }
  /// Returns a group's `key = value` or `key`, or an empty span.
  Span entry(size_t opener, StringRef key) const;
  /// Returns the `{` of a generic op's `<{...}>`.
  std::optional<size_t> properties() const;

  Pieces copy(Span span) const;
  std::string spell(Span span) const;
  /// Returns made-up pieces. They start with a blank if `text` does.
  Pieces make(const Twine &text);
  /// These return the name of a new value, which is defined before the op.
  Piece define(const Twine &definition);
  Piece makeConstant(StringRef number);

  void replace(Span span, ArrayRef<Piece> replacement);
  void insert(size_t at, ArrayRef<Piece> added) { replace({at, at}, added); }
  /// Removes an element of a list with one of its commas.
  void removeElement(Span element);
  /// Adds an element to the end of a group.
  void append(size_t opener, Pieces element);
  /// Changes a piece's text, but not its place.
  void respell(size_t at, const Twine &text);

  bool isChanged() const { return hasChanged; }
  /// Returns the edits that turn the op into this draft. They move no line.
  std::vector<TextEdit> edits() const;

private:
  bool loadTokens();
  std::string spellRun(ArrayRef<Piece> run) const;
  void addEdits(Index begin, Index end, ArrayRef<Piece> run,
                std::vector<TextEdit> &edits) const;

  const SyntaxTree &tree;
  /// `first` may be a result's name, and `head` is the first piece.
  Index first = 0, head = 0, last = 0;
  bool isOp = false, hasChanged = false;
  SmallVector<Piece, 64> pieces;
  Piece nothing;
  /// The definitions of the values that were made.
  std::string constants;
  llvm::BumpPtrAllocator texts;
};

} // namespace llvmlsp
