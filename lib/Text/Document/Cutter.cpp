#include "Document/Cutter.h"

#include "Base/Limits.h"
#include "Document/Mentions.h"
#include "Syntax/OpKinds.h"

#include "llvm/ADT/StringExtras.h"

#include <numeric>

namespace llvmlsp {
namespace {

using Step = OpReader::Step;

/// Follows an `OpReader` through one item, and decides where that ends. Where
/// brackets do not match, indentation tells what was meant.
class Cutter {
public:
  explicit Cutter(StringRef text)
      : text(text), reader(TokenQueue::upToSplit(text)), mentions(text, item) {}

  Item cut() {
    Token first = reader.tokens.peek();
    if (first.is(Token::End) && first.text.empty())
      return finish(text.size());
    if (first.is(Token::End)) {
      item.kind = Item::Split;
      item.code = first.range();
      return finish(endOfLineAfter(first.end()));
    }

    classify(first);
    do
      read();
    while (!endsBefore(reader.tokens.peek()));
    item.code.end = reader.previous().end();
    settle();
    return finish(endOfLineAfter(item.code.end));
  }

private:
  //===-- What comes next. Only its first line may count.
  //-------------------===//

  Token peekOnLine(size_t ahead = 1) {
    Token token = reader.tokens.peek(ahead);
    return token.startsLine ? Token() : token;
  }

  /// The op that `token` names, if it stands where an op can.
  StringRef opNameAt(const Token &token) {
    if (token.is(Token::String) && peekOnLine().is('('))
      return token.text.trim('"');
    return token.is(Token::Word) && !peekOnLine().is('=') ? token.text : "";
  }

  bool startsAlias(const Token &token) {
    return token.isAliasName() && peekOnLine().is('=');
  }

  std::optional<size_t> endOfResults() {
    std::optional<size_t> end = reader.endOfResults();
    for (size_t i = 1; end && i < *end; ++i)
      if (reader.tokens.peek(i).startsLine)
        return std::nullopt;
    return end;
  }

  //===-- What the item holds
  //-----------------------------------------------===//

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
    } else if (std::optional<size_t> end = endOfResults()) {
      item.definesValues = true;
      if (Token head = peekOnLine(*end); !head.is(Token::End))
        item.head = head.range();
    } else {
      name = first.text.trim('"');
      isGeneric = first.is(Token::String);
      item.isDefinition = isDefinitionOp(name);
    }
  }

  size_t depth() const { return reader.brackets().size(); }

  void read() {
    bool followsSymbol = reader.previous().is(Token::Symbol);
    Step step = reader.read();
    const Token &token = step.token;
    mentions.note(step, reader);
    if (step.role == TokenRole::OpName) {
      StringRef op = token.text.trim('"');
      holdsModule |= depth() > 0 && op.ends_with("module");
      // `llvm.blockaddress` looks into the body of the function that it names.
      hasBlockTags |= op == "llvm.blocktag";
    }
    if (token.is(Token::String) && step.role != TokenRole::OpName &&
        (bodyBegin ? !bodyEnd : valueBegin && !valueEnd))
      holdsString = true;
    hasType |= depth() == 0 && token.is(':');
    holdsSeveralOps |=
        step.abandoned > 0 && depth() == 0 && step.kind != Step::ClosesBracket;

    if (step.opens != Step::Nothing)
      noteOpener(step, followsSymbol);
    else if (step.kind == Step::ClosesBracket)
      noteCloser(token);
    else if (token.is('}') && hasStrayLines)
      closeLostBody(token);
  }

  void noteOpener(const Step &step, bool followsSymbol) {
    const Token &token = step.token;
    if (depth() > limits::kNesting && !item.tooDeep)
      item.tooDeep = token.offset;
    if (item.kind != Item::Op || bodyBegin)
      return;
    if (step.opens == Step::Region && depth() == bodyDepth() + 1) {
      if (isContainerOp(name))
        item.kind = Item::Open;
      // The generic form keeps its braces: they stand for an empty region.
      bodyBegin = isGeneric ? token.end() : token.offset;
    } else if (token.is('(') && followsSymbol && depth() == 1 &&
               name == "llvm.mlir.global" && !valueBegin) {
      valueBegin = token.end();
    }
  }

  /// How many brackets are around the braces of the body.
  size_t bodyDepth() const { return isGeneric ? 1 : 0; }

  void noteCloser(const Token &token) {
    if (token.is(')') && valueBegin && !valueEnd && depth() == 0)
      valueEnd = token.offset;
    if (!token.is('}'))
      return;
    if (token.startsLine) {
      item.closingIndent = token.column;
      missedClosingBrace |=
          token.column == item.indent && depth() > bodyDepth();
    }
    if (bodyBegin && !bodyEnd && depth() == bodyDepth())
      bodyEnd = isGeneric ? token.offset : token.end();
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

  /// Its users' rules read it, as a format for one, so it is not left out.
  bool isShortString() const {
    constexpr Offset kMostBytes = 2048;
    return name == "llvm.mlir.global" && holdsString && !item.unclosed &&
           item.code.size() <= kMostBytes &&
           llvm::none_of(item.uses, [&](const Mention &use) {
             return use.range.in(text).starts_with("@");
           });
  }

  void settle() {
    if (item.kind != Item::Open)
      for (const OpReader::Bracket &bracket : reader.brackets())
        if (bracket.closer != '>')
          item.unclosed = bracket.offset;
    // What follows a broken header is still the container's content.
    if (isContainerOp(name) && depth() > 0)
      item.kind = Item::Open;

    item.isDefinition &= !holdsSeveralOps;
    if (item.isDefinition || item.kind == Item::Open)
      item.names.truncate(std::min<size_t>(item.names.size(), 1));
    if (item.isDefinition && isDeclarableOp(name) && !hasBlockTags &&
        !isShortString()) {
      if (bodyBegin)
        item.body = {*bodyBegin, bodyEnd.value_or(item.code.end)};
      // Without a written type, the value is what gives a global its type.
      if (valueBegin && valueEnd && hasType)
        item.value = {*valueBegin, *valueEnd};
    }
    if (item.hasElidedParts())
      mentions.findThoseOfDeclaration();
  }

  //===-- Where it ends
  //-----------------------------------------------------===//

  bool endsBefore(const Token &token) {
    if (token.is(Token::End))
      return true;
    // A container in generic form may start with `^bb0:`.
    if (item.kind == Item::Open)
      return !token.is(Token::Block) &&
             !(reader.previous().is(Token::Block) && token.is(':'));
    return depth() == 0 ? startsNextItem(token) : givesUpAt(token);
  }

  bool startsNextItem(const Token &token) {
    if (token.is('}'))
      return !hasStrayLines || token.column < item.indent;
    if (token.is("{-#") || startsAlias(token))
      return true;

    const Token &previous = reader.previous();
    StringRef op = opNameAt(token);
    bool isOwnName = token.offset == item.head.begin;
    if (!isOwnName && (isDefinitionOp(op) || isContainerOp(op)))
      return true;
    if (isOwnName || previous.is('=') || previous.is(',') || previous.is(':') ||
        previous.is("->"))
      return false;

    bool mayStartOp = token.startsLine || previous.is('}');
    bool looksLikeOp =
        token.is(Token::Word) ? op.contains('.') : mayStartOp && !op.empty();
    bool hasResults =
        (mayStartOp || item.kind != Item::Op || item.isDefinition) &&
        endOfResults();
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
    // A bare `func` is also a type.
    return isDefinitionOp(op) || (isFunctionOp(op) && !peekOnLine().is('<')) ||
           startsAlias(token) || token.is("{-#");
  }

  bool mayHoldDefinitions() const {
    if (item.kind != Item::Op || isContainerOp(name))
      return false;
    if (item.isDefinition || isFunctionOp(name))
      return holdsModule;
    return llvm::any_of(reader.brackets(), [](const OpReader::Bracket &each) {
      return each.closer == '}';
    });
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
    // Unlike `isASCII`, this never stops early, and so is vectorised.
    item.isAscii = llvm::isASCII(
        std::reduce(own.begin(), own.end(), char{}, std::bit_or<char>()));
    item.hasComments = reader.tokens.hasCommentBefore(end);
    item.hasDirectives = reader.tokens.hasDirectiveBefore(end);
    appendLineStarts(own, item.lineStarts);
    return std::move(item);
  }

  StringRef text;
  OpReader reader;
  Item item;
  Mentions mentions;
  /// The op's name, if it has no results.
  StringRef name;
  std::optional<Offset> bodyBegin, bodyEnd, valueBegin, valueEnd;
  bool isGeneric = false;
  bool hasType = false;
  bool hasBlockTags = false;
  bool holdsModule = false;
  bool holdsString = false;
  bool holdsSeveralOps = false;
  /// Lines of the body follow the brace that closed it.
  bool hasStrayLines = false;
  /// A `}` stood where the item should have ended, but closed something else.
  bool missedClosingBrace = false;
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
