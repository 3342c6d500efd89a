#pragma once

#include "Syntax/TokenQueue.h"

namespace llvmlsp {

enum class TokenRole : uint8_t {
  Plain,
  OpName,
  Result,        // %a = ...
  Label,         // ^bb0:
  BlockArgument, // ^bb0(%a: i32):
  Key,           // {key = ...}, <key = ...>
  SymbolName,    // the name that an op defines
};

/// Classifies each token in turn, and finds where ops, regions and brackets
/// start and end. `SyntaxTree` records all of that, and the cutter keeps only
/// what it needs, so that opening a document builds no tree.
///
/// It knows no op's syntax and never fails, so it works for any dialect and on
/// code that is half typed. It takes one pass and no recursion.
class OpReader {
public:
  struct Step {
    enum Kind : uint8_t { Other, StartsOp, StartsLabel, ClosesBracket };
    enum Opening : uint8_t { Nothing, Group, Region };

    Token token;
    TokenRole role = TokenRole::Plain;
    Kind kind = Other;
    Opening opens = Nothing;
    /// How many brackets this token shows to have been left open.
    unsigned abandoned = 0;
  };

  struct Bracket {
    Offset offset;
    char closer;
    bool isRegion;
  };

  /// The caller may know that there is only one op outside all regions.
  enum class Ops : uint8_t { Any, One };
  explicit OpReader(TokenQueue tokens, Ops ops = Ops::Any)
      : tokens(std::move(tokens)), ops(ops) {}

  /// The tokens that are still to be read. Only `read` may take from the queue.
  TokenQueue tokens;

  /// The next token must not be the end.
  Step read();
  const Token &previous() const { return last; }
  /// Returns the open brackets, the innermost last.
  ArrayRef<Bracket> brackets() const { return open; }
  size_t regionDepth() const { return outerOps.size(); }
  /// If `%a, %b:2 =` starts `ahead` tokens ahead, returns how many tokens ahead
  /// it ends.
  std::optional<size_t> endOfResults(size_t ahead = 0);

private:
  struct Op {
    /// The name is empty for an alias's definition and for stray text.
    StringRef name;
    Offset column = 0;
    bool isGeneric = false;
    bool hasResults = false;
    bool hasSymbol = false;
    bool hasType = false;
  };

  Token peek(size_t ahead) { return tokens.peek(ahead); }
  /// Returns the closer of a bracket within the current op, counting outwards,
  /// or 0.
  char closerAround(size_t outwards = 0) const;
  bool close(Step &step);
  void popBracket();

  bool isFullOpName(size_t ahead);
  bool isOutdented();
  std::optional<size_t> endOfLabel();
  bool showsMissingCloser();
  Step::Kind startStatement();
  bool startsOpWithoutResults();
  Step::Kind startOp(size_t resultTokens, bool hasName);

  TokenRole roleOf(const Token &token);
  bool definesSymbol(const Token &token) const;
  bool opensRegion();

  Ops ops;
  SmallVector<Bracket, 16> open;
  /// There is no current op in a block's label, or at the start of a region.
  std::optional<Op> op;
  /// The ops whose regions are open.
  SmallVector<Op, 4> outerOps;
  /// How many tokens are left of the current label, or of the op's results and
  /// name.
  size_t headTokens = 0;
  Token last, beforeLast;
};

} // namespace llvmlsp
