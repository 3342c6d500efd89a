#pragma once

#include "lib/Source/Item.h"
#include "lib/Source/Lexer.h"

#include "llvm/ADT/DenseMap.h"

namespace llvmlsp {

/// Ops that define exactly one symbol and never stand inside a function.
bool isDefinitionOp(StringRef name);

/// Notes what an item holds, token by token: its brackets, its body, and the
/// names that it defines and uses. The cutter, which derives from it, decides
/// where to stop.
class ItemReader {
protected:
  struct Bracket {
    char closer;
    Offset offset;
  };

  explicit ItemReader(StringRef text) : text(text) {}

  void consume(const Token &token);
  /// Completes `item` after its last token.
  void settle();

  StringRef text;
  Item item;
  /// The op's name, if it has no results.
  StringRef name;
  Token previous;
  SmallVector<Bracket, 16> brackets;
  bool isGeneric = false;
  bool holdsModule = false;
  bool holdsSeveralOps = false;
  /// Lines of the body follow the brace that closed it.
  bool hasStrayLines = false;
  /// A `}` stood where the item should have ended, but closed something else.
  bool missedClosingBrace = false;

private:
  void consumeWord(const Token &token);
  void consumeSymbol(const Token &token);
  void consumePunctuation(const Token &token);
  bool inOwnAttributes() const;
  bool opensBody(const Token &token) const;
  void open(const Token &token, char closer);
  void close(const Token &token, char closer);
  void closeLostBody(const Token &token);
  void define(Range range);
  void use(Range range);
  void findDeclarationsAliases();
  void markAliasesIn(Range range);

  Token beforePrevious;
  llvm::SmallDenseMap<StringRef, size_t, 16> useIndex;
  std::optional<Offset> bodyBegin, bodyEnd, valueBegin, valueEnd, lastSymbol;
  size_t bodyDepth = 0;
  bool hasType = false;
  bool hasBlockTags = false;
};

} // namespace llvmlsp
