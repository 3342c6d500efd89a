#include "lib/Source/Cutter.h"

#include "lib/Source/ItemReader.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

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

class Cutter : ItemReader {
public:
  explicit Cutter(StringRef text) : ItemReader(text), lexer(text) {}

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
    settle();
    return finish(endOfLineAfter(previous.end()));
  }

private:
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

  Lexer lexer;
  Offset firstComment = std::numeric_limits<Offset>::max();
  /// Some line inside its brackets is indented, so indentation can be trusted.
  bool isIndented = false;
};

} // namespace

Item cutItem(StringRef text) { return Cutter(text).cut(); }

Item opaqueItem(std::string text) {
  Item item = {std::move(text)};
  item.isAscii = llvm::isASCII(item.text);
  appendLineStarts(item.text, item.lineStarts);
  return item;
}

} // namespace llvmlsp
