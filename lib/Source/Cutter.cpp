#include "lib/Source/Cutter.h"

#include "lib/Source/Lexer.h"
#include "lib/Source/Limits.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

bool isContainerOp(StringRef name) {
  return llvm::is_contained(
      {"module", "builtin.module", "gpu.module", "llvm.comdat"}, name);
}

namespace {

/// Ops whose declaration can stand in for them.
bool isDeclarableOp(StringRef name) {
  return name == "llvm.func" || name == "func.func" ||
         name == "llvm.mlir.global";
}

/// Ops that define exactly one symbol and never stand inside a function.
bool isDefinitionOp(StringRef name) {
  return isDeclarableOp(name) || name == "gpu.func" ||
         name == "llvm.mlir.alias" || name == "llvm.mlir.ifunc" ||
         name == "llvm.comdat_selector";
}

/// Given the lexer just after a value, skips the rest of `%a, %b:2 =`.
bool skipResults(Lexer &lexer) {
  for (Token token = lexer.next(); !token.startsLine; token = lexer.next()) {
    if (token.is('='))
      return true;
    if (!token.is(Token::Value) && !token.is(Token::Number) && !token.is(',') &&
        !token.is(':'))
      break;
  }
  return false;
}

class Cutter {
public:
  explicit Cutter(StringRef text) : text(text), lexer(text) {}

  Item cut() {
    Token token = nextToken();
    if (token.is(Token::End))
      return finish(text.size());
    if (token.isSplitMarker()) {
      item.kind = Item::Split;
      item.code = token.range();
      return finish(endOfLineAfter(token.end()));
    }

    classify(token);
    do {
      consume(token);
      token = nextToken();
    } while (!endsBefore(token));

    item.code.end = previous.end();
    settleParts();
    return finish(endOfLineAfter(previous.end()));
  }

private:
  struct Bracket {
    char closer;
    Offset offset;
  };

  Token nextToken() {
    Token token = lexer.next();
    while (token.is(Token::Comment) && !token.isSplitMarker()) {
      firstComment = std::min(firstComment, token.offset);
      token = lexer.next();
    }
    return token;
  }

  Token peekOnLine() const {
    Token token = Lexer(lexer).next();
    return token.startsLine ? Token{} : token;
  }

  /// The op that `token`, just read, names if it stands where an op can.
  StringRef opNameAt(const Token &token) const {
    if (token.is(Token::String) && peekOnLine().is('('))
      return token.text.trim('"');
    if (token.is(Token::Word) && !peekOnLine().is('='))
      return token.text;
    return "";
  }

  bool startsAlias(const Token &token) const {
    return token.isAliasName() && peekOnLine().is('=');
  }

  bool startsResults(const Token &token) const {
    Lexer ahead = lexer;
    return token.is(Token::Value) && skipResults(ahead);
  }

  void classify(const Token &first) {
    item.code.begin = first.offset;
    item.indent = item.closingIndent = first.column;
    item.head = first.range();
    item.kind = Item::Op;
    if (first.is('}')) {
      item.kind = Item::Close;
    } else if (first.is("{-#")) {
      item.kind = Item::Resources;
    } else if (startsAlias(first)) {
      item.kind = Item::Alias;
      item.names.push_back(first.range());
    } else if (Lexer ahead = lexer;
               first.is(Token::Value) && skipResults(ahead)) {
      item.definesValues = true;
      if (Token name = ahead.next(); !name.startsLine && !name.is(Token::End))
        item.head = name.range();
    } else {
      name = first.text.trim('"');
      isGeneric = first.is(Token::String);
      item.isDefinition = isDefinitionOp(name);
    }
  }

  //===-- Where the item ends ---------------------------------------------===//

  bool endsBefore(const Token &token) {
    if (token.is(Token::End) || token.isSplitMarker())
      return true;
    if (item.kind == Item::Open)
      return !isEntryLabel(token);
    return brackets.empty() ? startsNextItem(token) : givesUpAt(token);
  }

  /// The `^bb0:` of a container in generic form.
  bool isEntryLabel(const Token &token) const {
    return token.is(Token::Block) ||
           (previous.is(Token::Block) && token.is(':'));
  }

  bool startsNextItem(const Token &token) {
    if (token.is('}'))
      return !hasStrayLines || token.column < item.indent;
    if (token.is("{-#") || startsAlias(token))
      return true;

    StringRef op = opNameAt(token);
    bool isResultsOp = token.offset == item.head.begin;
    if (!isResultsOp && (isDefinitionOp(op) || isContainerOp(op)))
      return true;
    if (isResultsOp || previous.is('=') || previous.is(',') ||
        previous.is(':') || previous.is("->"))
      return false;

    bool mayStartOp = token.startsLine || previous.is('}');
    bool looksLikeOp =
        token.is(Token::Word) ? op.contains('.') : mayStartOp && !op.empty();
    bool hasResults =
        (mayStartOp || item.kind != Item::Op || item.isDefinition) &&
        startsResults(token);
    // A misspelt or outdated keyword, such as `func @f`.
    bool looksLikeDefinition =
        token.startsLine && !op.empty() && peekOnLine().is(Token::Symbol) &&
        (previous.is('}') || item.kind != Item::Op || item.isDefinition);
    if (!looksLikeOp && !hasResults && !looksLikeDefinition) {
      // Only a definition's own syntax is known to hold no second op.
      holdsSeveralOps |=
          token.is(Token::String) && !op.empty() && !previous.is(Token::Word);
      return false;
    }

    // Lines indented under a definition that closed early are its lost body.
    if (item.isDefinition && token.column > item.indent) {
      hasStrayLines = holdsSeveralOps = true;
      item.definesValues |= hasResults;
      return false;
    }
    return true;
  }

  /// Inside brackets: whether `token` shows that they will never be closed.
  bool givesUpAt(const Token &token) {
    if (!token.startsLine)
      return false;
    if (token.column > item.indent) {
      isIndented = true;
      return false;
    }
    if (token.is('}'))
      return missedClosingBrace && token.column < item.indent;
    if (mayHoldDefinitions())
      return false;

    StringRef op = opNameAt(token);
    if (isContainerOp(op))
      return isIndented || item.kind == Item::Alias;
    return isDefinitionOp(op) || op.ends_with(".func") || startsAlias(token) ||
           token.is("{-#");
  }

  bool mayHoldDefinitions() const {
    if (item.kind != Item::Op || isContainerOp(name))
      return false;
    if (item.isDefinition || name.ends_with("func"))
      return holdsModule;
    return llvm::any_of(brackets, [](Bracket b) { return b.closer == '}'; });
  }

  /// Takes the rest of the line unless more code stands on it.
  size_t endOfLineAfter(Offset end) {
    size_t next = text.find_first_not_of(" \t", end);
    if (text.substr(next).starts_with("//"))
      next = text.find_first_of("\r\n", next);
    StringRef rest = text.substr(next);
    if (!rest.consume_front("\r\n") && !rest.consume_front("\n"))
      rest.consume_front("\r");
    return text.size() - rest.size();
  }

  //===-- What the item holds ---------------------------------------------===//

  void consume(const Token &token) {
    switch (token.kind) {
    case Token::Punctuation:
      consumePunctuation(token);
      break;
    case Token::Symbol:
      consumeSymbol(token);
      break;
    case Token::Attribute:
    case Token::Type:
      if (token.isAliasName())
        use(token.range());
      break;
    case Token::Value:
      item.mentionsValues = true;
      break;
    case Token::String:
      if (previous.is('=') && beforePrevious.is("sym_name") &&
          inOwnAttributes())
        define(token.range());
      [[fallthrough]];
    case Token::Word:
      consumeWord(token);
      break;
    default:
      break;
    }
    beforePrevious = std::exchange(previous, token);
  }

  void consumeWord(const Token &token) {
    StringRef word = token.is(Token::Word) ? token.text : token.text.trim('"');
    item.usesResources |= word == "dense_resource";
    holdsModule |= !brackets.empty() && word.ends_with("module");
    // `llvm.blockaddress` looks into the body of the function that it names.
    hasBlockTags |= word == "llvm.blocktag";
  }

  void consumeSymbol(const Token &token) {
    bool isNested = previous.is(':') && beforePrevious.is(':');
    if (isNested && lastSymbol)
      use({*lastSymbol, token.end()});
    else if (brackets.empty() && item.kind == Item::Op)
      define(token.range());
    else
      use(token.range());
    lastSymbol = token.offset;
  }

  bool inOwnAttributes() const {
    return !brackets.empty() && brackets.back().closer == '}' &&
           (brackets.size() == 1 ||
            (brackets.size() == 2 && brackets.front().closer == '>'));
  }

  void consumePunctuation(const Token &token) {
    char closer = token.is("{-#") ? '#' : token.closer();
    if (closer)
      open(token, closer);
    else if (token.is("#-}"))
      close(token, '#');
    else if (StringRef(")]}>").contains(token.text.front()))
      close(token, token.text.front());
    else if (token.is(':') && brackets.empty())
      hasType = true;
  }

  bool opensBody(const Token &token) const {
    if (!token.is('{') || item.kind != Item::Op || bodyBegin)
      return false;
    if (isGeneric)
      return brackets.size() == 1 && previous.is('(');
    if (name == "llvm.mlir.global")
      return brackets.empty() && hasType;
    return brackets.empty() && !previous.is("attributes");
  }

  void open(const Token &token, char closer) {
    if (opensBody(token)) {
      if (isContainerOp(name)) {
        item.kind = Item::Open;
        brackets.clear();
        return;
      }
      // The generic form keeps its braces: they stand for an empty region.
      bodyBegin = isGeneric ? token.end() : token.offset;
      bodyDepth = brackets.size();
    } else if (token.is('(') && previous.is(Token::Symbol) &&
               brackets.empty() && name == "llvm.mlir.global") {
      valueBegin = token.end();
    }
    brackets.push_back({closer, token.offset});
    if (brackets.size() > limits::kNesting && !item.tooDeep)
      item.tooDeep = token.offset;
  }

  void close(const Token &token, char closer) {
    // A closer may abandon lesser brackets, as in `(a < b)` or `{ f( }`.
    auto strength = [](char c) { return StringRef(">])}#").find(c); };
    size_t depth = brackets.size();
    size_t lowest = depth - std::min<size_t>(depth, limits::kNesting);
    while (depth > lowest &&
           strength(brackets[depth - 1].closer) < strength(closer))
      --depth;
    if (depth == 0 || brackets[depth - 1].closer != closer) {
      if (closer == '}' && hasStrayLines)
        closeLostBody(token);
      return;
    }
    brackets.truncate(depth - 1);

    if (closer == '}' && token.startsLine) {
      item.closingIndent = token.column;
      missedClosingBrace |=
          token.column == item.indent && brackets.size() > bodyDepth;
    }
    if (closer == '}' && bodyBegin && !bodyEnd && brackets.size() == bodyDepth)
      bodyEnd = isGeneric ? token.offset : token.end();
    if (closer == ')' && valueBegin && !valueEnd && brackets.empty())
      valueEnd = token.offset;
  }

  /// The brace that was meant to end a definition with one brace too few or too
  /// many. Its header is still good for others to use.
  void closeLostBody(const Token &token) {
    hasStrayLines = false;
    if (token.column != item.indent)
      return;
    item.definesValues = false;
    holdsSeveralOps = isGeneric || !bodyBegin;
    bodyEnd = token.end();
  }

  void define(Range range) {
    item.names.push_back(range);
    use(range);
  }

  void use(Range range) {
    bool inDeclaration = !bodyBegin || bodyEnd;
    auto [entry, isNew] =
        useIndex.try_emplace(range.in(text), item.uses.size());
    if (isNew)
      item.uses.push_back({range, inDeclaration});
    else
      item.uses[entry->second].inDeclaration |= inDeclaration;
  }

  void settleParts() {
    for (Bracket bracket : brackets)
      if (bracket.closer != '>')
        item.unclosed = bracket.offset;
    // What follows a broken header is still the container's content.
    if (isContainerOp(name) && !brackets.empty())
      item.kind = Item::Open;

    item.isDefinition &= !holdsSeveralOps;
    if (item.isDefinition || item.kind == Item::Open)
      item.names.truncate(std::min<size_t>(item.names.size(), 1));
    if (item.isDefinition && isDeclarableOp(name) && !hasBlockTags) {
      if (bodyBegin)
        item.body = {*bodyBegin, bodyEnd.value_or(item.code.end)};
      // Without a written type, the value is what gives a global its type.
      if (valueBegin && valueEnd && hasType)
        item.value = {*valueBegin, *valueEnd};
    }
    if (item.body.empty())
      for (Mention &mention : item.uses)
        mention.inDeclaration = true;
  }

  Item finish(size_t end) {
    StringRef own = text.take_front(end);
    item.text = own.str();
    item.uses.shrink_to_fit();
    item.isAscii = llvm::isASCII(own);
    item.hasComments =
        firstComment < end || own.substr(item.code.end).contains("//");
    appendLineStarts(own, item.lineStarts);
    return std::move(item);
  }

  StringRef text;
  Lexer lexer;
  Item item;
  /// The op's name, if it has no results.
  StringRef name;
  Token previous, beforePrevious;
  SmallVector<Bracket, 16> brackets;
  llvm::SmallDenseMap<StringRef, size_t, 16> useIndex;
  std::optional<Offset> bodyBegin, bodyEnd, valueBegin, valueEnd, lastSymbol;
  Offset firstComment = std::numeric_limits<Offset>::max();
  size_t bodyDepth = 0;

  bool isGeneric = false;
  bool hasType = false;
  bool hasBlockTags = false;
  bool holdsModule = false;
  bool holdsSeveralOps = false;
  bool hasStrayLines = false;
  bool isIndented = false;
  /// A `}` stood where the item should have ended, but closed something else.
  bool missedClosingBrace = false;
};

} // namespace

Item cutItem(StringRef text) { return Cutter(text).cut(); }

} // namespace llvmlsp
