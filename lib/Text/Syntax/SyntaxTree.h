#pragma once

#include "Syntax/OpKinds.h"
#include "Syntax/OpReader.h"
#include "Syntax/Syntax.h"

namespace llvmlsp {

/// The ops, regions and brackets of some text, as far as its tokens show them.
/// Any text at all has one. `Syntax` and `OpSyntax` are views of its parts, and
/// make the edits.
class SyntaxTree {
public:
  using Index = Syntax::Index;
  static constexpr Index kNone = std::numeric_limits<Index>::max();

  /// Where a token is in the tree. A region's braces belong to the region's op.
  struct Place {
    TokenRole role = TokenRole::Plain;
    /// This is `kNone` in a block's label.
    Index op = kNone;
    Index region = 0;
    /// The innermost bracket around the token within its op. For a closing
    /// bracket, it is the opening one.
    Index bracket = kNone;
    /// For an opener: its closer or, if it has none, the last token inside.
    Index last = kNone;
    /// For a region's `{`, the region that it opens.
    Index opens = kNone;
    bool isCloser = false;
  };

  /// An alias's definition and stray text count as ops without a name.
  struct Op {
    Index first, last;
    Index region;
    Index name = kNone;
    Index symbol = kNone;
    SmallVector<Index, 1> regions = {};
  };

  /// Region 0 is the whole text.
  struct Region {
    Range range;
    Index op = kNone;
    unsigned depth = 0;
    SmallVector<Index, 2> labels = {};
  };

  /// All offsets, the tokens' too, count from `base` at the start of `text`.
  explicit SyntaxTree(std::string text, Offset base = 0,
                      Fields fields = Fields::Read);
  /// Builds the tree of the one op or alias that is known to fill `range` of
  /// `text`, without the ops in `nested`. `text` must outlive the tree.
  SyntaxTree(StringRef text, Range range, Range nested = {});
  SyntaxTree(const SyntaxTree &) = delete;

  std::vector<Token> tokens;
  std::vector<Place> places;
  std::vector<Op> ops;
  std::vector<Region> regions;

  Index size() const { return tokens.size(); }
  /// Returns an `End` token if `index` is out of bounds, so callers need no
  /// check for a neighbour.
  const Token &operator[](Index index) const {
    return index < size() ? tokens[index] : end;
  }
  StringRef text(Range range) const {
    return source.substr(range.begin - base, range.size());
  }
  Range rangeOf(Index first, Index last) const {
    return {tokens[first].offset, tokens[last].end()};
  }
  Range rangeOf(const Op &op) const { return rangeOf(op.first, op.last); }

  /// Returns the last token that starts before `offset`.
  Index before(Offset offset) const;
  /// Returns the token at `offset` or, failing that, the name that ends there.
  Index at(Offset offset) const;
  /// Returns the op that a parser's error at `offset` is likely to be about.
  Index opToBlame(Offset offset) const;
  /// Returns the place that a token right after `token` would have.
  Place placeAfter(Index token) const;
  /// Returns the token after this one, or after the whole group that it opens.
  Index skip(Index token) const {
    bool isOpener = token < size() && places[token].last != kNone;
    return (isOpener ? places[token].last : token) + 1;
  }
  /// Whether `token` is this opening bracket, and is closed.
  bool opens(Index token, char bracket) const;
  /// Returns the number of commas directly in a group that come before
  /// `offset`.
  unsigned elementIndexAt(Index opener, Offset offset) const;
  /// Returns the key of the entry whose value starts at `token`, or nothing.
  StringRef keyBefore(Index token) const;
  /// Whether the token is an alias such as `#map` or `!type`, and neither the
  /// `#1` of `%a#1` nor `#dialect<...>`.
  bool isAlias(Index token) const;
  bool isResultNumber(Index token) const;

  /// Returns an empty name if there is no such op, or it has no name.
  StringRef nameOf(Index op) const {
    return op == kNone ? "" : (*this)[ops[op].name].text.trim('"');
  }
  bool isGeneric(Index op) const {
    return op != kNone && (*this)[ops[op].name].is(Token::String);
  }
  Index parentOf(Index op) const { return regions[ops[op].region].op; }
  bool isFunction(Index op) const { return isFunctionOp(nameOf(op)); }

  Syntax all() const { return span(0, size()); }
  Syntax span(Index begin, Index end) const { return {*this, begin, end}; }
  /// Returns the token, with the whole group that it may open.
  Syntax term(Index token) const { return span(token, skip(token)); }
  /// Returns empty syntax if no type starts at `token`.
  Syntax typeAt(Index token) const;
  /// Returns the comma-separated parts of a group, which need not be closed.
  SmallVector<Syntax, 4> elementsOf(Index opener) const;

  /// Replaces a range, except for the comments in it.
  std::vector<TextEdit> edit(Range range, const Twine &replacement) const;
  TextEdit insertBefore(Index token, const Twine &addition) const {
    return TextEdit::insert((*this)[token].offset, addition);
  }
  TextEdit insertAfter(Index token, const Twine &addition) const {
    return TextEdit::insert((*this)[token].end(), addition);
  }

private:
  void build(OpReader reader);
  bool isClosed(Index opener) const;

  std::string ownText;
  StringRef source;
  Offset base = 0;
  Token end;
};

} // namespace llvmlsp
