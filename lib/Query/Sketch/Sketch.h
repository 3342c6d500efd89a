#pragma once

#include "lib/Source/Document.h"
#include "lib/Source/Syntax.h"

namespace llvmlsp {

/// The ops, regions and brackets of some text, as far as its tokens show them.
///
/// It knows no op's syntax and never fails, so what is built on it works for
/// any dialect and in code that is half typed. It takes one pass and no
/// recursion.
class Sketch {
public:
  /// Of a token, an op or a region.
  using Index = uint32_t;
  static constexpr Index kNone = std::numeric_limits<Index>::max();

  enum Role : uint8_t {
    Plain,
    OpName,
    Result,        // %a = ...
    Label,         // ^bb0:
    BlockArgument, // ^bb0(%a: i32):
    Key,           // {key = ...}, <key = ...>
    SymbolName,    // the name that an op defines
  };

  /// Where a token stands. A region's braces stand in the region's op.
  struct Place {
    Role role = Plain;
    /// None in a block's label.
    Index op = kNone;
    Index region = 0;
    /// The innermost bracket around it within its op. For a closer, its opener.
    Index bracket = kNone;
    /// For an opener: its closer or, if it has none, the last token inside.
    Index last = kNone;
    /// For a region's `{`.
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
  Sketch(std::string text, Offset base);
  explicit Sketch(const Node &node) : Sketch(node.item.text, node.offset()) {}
  /// Of the node and of any neighbours with which it shares values.
  static Sketch around(const Document &document, Node &node);
  Sketch(const Sketch &) = delete;

  std::vector<Token> tokens;
  std::vector<Place> places;
  std::vector<Op> ops;
  std::vector<Region> regions;

  Index size() const { return tokens.size(); }
  /// An `End` token out of bounds, so neighbours need no check.
  const Token &operator[](Index index) const;
  StringRef text(Range range) const;
  Range rangeOf(Index first, Index last) const {
    return {tokens[first].offset, tokens[last].end()};
  }
  Range rangeOf(const Op &op) const { return rangeOf(op.first, op.last); }
  Syntax syntax(Index first, Index last) const;
  Index indexOf(Syntax syntax) const {
    return syntax.tokens().data() - tokens.data();
  }

  /// The last token that starts before `offset`.
  Index before(Offset offset) const;
  /// The token at `offset` or, failing that, the name that ends there.
  Index at(Offset offset) const;
  /// Where a token would stand that came right after `token`.
  Place placeAfter(Index token) const;

  /// Empty if there is no such op, or it has no name.
  StringRef nameOf(Index op) const;
  bool isGeneric(Index op) const {
    return op != kNone && (*this)[ops[op].name].is(Token::String);
  }
  bool isFunction(Index op) const { return isFunctionOp(nameOf(op)); }
  static bool isFunctionOp(StringRef name);
  /// The token after `key =` in the op's own attributes.
  Index valueOf(Index op, StringRef key) const;
  /// The key of the entry whose value starts at `token`, or nothing.
  StringRef keyBefore(Index token) const;
  /// The comma-separated parts of a group, which need not be closed.
  SmallVector<Syntax, 4> elementsOf(Index opener) const;
  /// The number of commas directly in a group that come before `offset`.
  unsigned elementIndexAt(Index opener, Offset offset) const;
  /// The token after this one, or after the whole group that it opens.
  Index skip(Index token) const {
    return (places[token].last == kNone ? token : places[token].last) + 1;
  }
  /// `#map` or `!type`, but neither the `#1` of `%a#1` nor `#dialect<...>`.
  bool isAlias(Index token) const;
  bool isResultNumber(Index token) const;

private:
  std::string source;
  Offset base;
};

/// Visits the nodes that overlap or touch `range`.
void forEachNodeIn(const Document &document, Range range,
                   function_ref<void(Node &)> visit);

/// The code in `text` on one line, with single spaces and no comments.
std::string oneLine(StringRef text);

} // namespace llvmlsp
