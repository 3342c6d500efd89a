#include "Document/Cutter.h"

#include "Base/Limits.h"
#include "Document/Mentions.h"
#include "Syntax/OpKinds.h"

#include "llvm/ADT/StringExtras.h"

#include <numeric>

namespace llvmlsp {
namespace {

using Step = OpReader::Step;

int32_t bracesOpenedBy(const Token &token) {
  return token.is('{') - token.is('}');
}

/// Follows an `OpReader` through one item, and decides where that ends. Where
/// brackets do not match, indentation tells what was meant.
class Cutter {
public:
  Cutter(StringRef text, Braces braces)
      : text(text), braces(braces), reader(TokenQueue::upToSplit(text)),
        mentions(text, item) {}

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
  //===-- What comes next -------------------------------------------------===//

  // A decision may look only at the next two tokens, and at the rest of the
  // first one's line.
  Token second() { return reader.tokens.peek(1); }

  Token peekOnLine(size_t ahead = 1) {
    Token token = reader.tokens.peek(ahead);
    return token.startsLine ? Token() : token;
  }

  /// Returns the name of the op that `token` starts, if an op can start there.
  StringRef opNameAt(const Token &token) {
    if (token.is(Token::String) && second().is('('))
      return token.text.trim('"');
    return token.is(Token::Word) && !second().is('=') ? token.text : "";
  }

  bool startsAlias(const Token &token) {
    if (!token.isAliasName() || !second().is('='))
      return false;
    // A type may be given a value, as in `memref.global @g : !t = dense<0>`.
    bool mayBeTypeOfValue = token.is(Token::Type) && item.kind == Item::Op &&
                            !isLoneDefinition() && reader.previous().is(':');
    return !mayBeTypeOfValue;
  }

  bool startsResults(const Token &token) {
    if (!token.is(Token::Value))
      return false;
    // Only an op that is not a definition can have operands.
    if (item.kind != Item::Op || isLoneDefinition())
      return second().is('=') || second().is(',') || second().is(':');
    if (!token.startsLine && !reader.previous().is('}'))
      return false;
    std::optional<size_t> end = reader.endOfResults();
    for (size_t i = 1; end && i < *end; ++i)
      if (reader.tokens.peek(i).startsLine)
        return false;
    return end.has_value();
  }

  /// Call this where indentation suggests a brace too few or too many. Returns
  /// whether to believe it.
  bool believesIndentation() {
    item.looksUnbalanced = true;
    return braces == Braces::Unbalanced;
  }

  //===-- What the item holds ---------------------------------------------===//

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
    } else if (std::optional<size_t> end = reader.endOfResults()) {
      item.definesValues = true;
      if (Token head = peekOnLine(*end); !head.is(Token::End))
        item.head = head.range();
    } else {
      name = first.text.trim('"');
      isGeneric = first.is(Token::String);
      item.isDefinition = isDefinitionOp(name);
    }
  }

  bool isLoneDefinition() const {
    return item.isDefinition && !holdsSeveralOps;
  }

  size_t depth() const { return reader.brackets().size(); }

  void read() {
    bool followsSymbol = reader.previous().is(Token::Symbol);
    Step step = reader.read();
    const Token &token = step.token;
    mentions.note(step, reader);
    item.openBraces += bracesOpenedBy(token);
    if (step.role == TokenRole::Result && depth() == 0)
      item.definesValues |= item.kind == Item::Op && !isLoneDefinition();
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

  /// Handles the brace that was meant to end a definition which has one brace
  /// too few or too many. Other items can still use the definition's header.
  void closeLostBody(const Token &token) {
    hasStrayLines = false;
    if (token.column != item.indent)
      return;
    item.definesValues = false;
    holdsSeveralOps = isGeneric || !bodyBegin;
    bodyEnd = token.end();
  }

  /// Whether the item is a short string global. Rules read its value, for
  /// example as a format, so slices do not leave it out.
  bool isShortString() const {
    constexpr Offset kMostBytes = 2048;
    return name == "llvm.mlir.global" && holdsString && !item.unclosed &&
           item.code.size() <= kMostBytes &&
           llvm::none_of(mentions.uses, [&](const Mention &use) {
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
      // In generic form, a declaration has an empty region.
      if (bodyBegin &&
          (!bodyEnd || !text.slice(*bodyBegin, *bodyEnd).trim().empty()))
        item.body = {*bodyBegin, bodyEnd.value_or(item.code.end)};
      // Without a written type, the value is what gives a global its type.
      if (valueBegin && valueEnd && hasType)
        item.value = {*valueBegin, *valueEnd};
    }
    if (item.hasElidedParts())
      mentions.findThoseOfDeclaration();
  }

  //===-- Where it ends ---------------------------------------------------===//

  bool endsBefore(const Token &token) {
    if (token.is(Token::End))
      return true;
    if (item.kind == Item::Open)
      return !continuesLabel(token);
    if (depth() > 0)
      return givesUpAt(token);
    // The reader has taken a `{` for unclosed, because of an outdented line.
    if (item.openBraces > 0 && !isDefinitionOp(opNameAt(token)) &&
        !believesIndentation()) {
      holdsSeveralOps = true;
      return false;
    }
    return startsNextItem(token);
  }

  /// A container's header includes the label of its block, such as `^bb0():`.
  bool continuesLabel(const Token &token) {
    const Token &previous = reader.previous();
    if (!reader.brackets().empty() && !reader.brackets().back().isRegion)
      return reader.regionDepth() > 0 && !token.is('{') && !token.is('}') &&
             !opNameAt(token).contains('.');
    if (previous.is(Token::Block))
      return token.is('(') || token.is(':');
    return previous.is(')') ? token.is(':') : token.is(Token::Block);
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
    bool hasResults = startsResults(token);
    // This catches a misspelt or outdated keyword, such as `func @f`.
    bool looksLikeDefinition = token.startsLine && !op.empty() &&
                               peekOnLine().is(Token::Symbol) &&
                               (previous.is('}') || item.kind != Item::Op ||
                                (isLoneDefinition() && !item.names.empty()));
    if (!looksLikeOp && !hasResults && !looksLikeDefinition) {
      // Only a definition's own syntax is known to hold no second op.
      holdsSeveralOps |=
          token.is(Token::String) && !op.empty() && !previous.is(Token::Word);
      return false;
    }

    if (!item.isDefinition)
      return true;
    // If a definition has closed too early, the lines indented under it are the
    // rest of its body.
    if (token.column > item.indent && believesIndentation())
      hasStrayLines = true;
    else if (mayStartOp)
      return true;
    holdsSeveralOps = true;
    item.definesValues |= hasResults;
    return false;
  }

  /// Whether `token` shows that the open brackets will never be closed.
  bool givesUpAt(const Token &token) {
    if (!token.startsLine)
      return false;
    if (token.column > item.indent) {
      isIndented = true;
      return false;
    }
    if (token.is('}'))
      return missedClosingBrace && token.column < item.indent &&
             believesIndentation();
    return !mayHoldDefinitions() && looksLikeItem(token) &&
           (cannotStandHere(token) || believesIndentation());
  }

  bool looksLikeItem(const Token &token) {
    if (token.isAliasName())
      return startsAlias(token) && !reader.previous().is(':');
    // In an attribute or a type, `module` and `func` are words like any other.
    StringRef op = opNameAt(token);
    if (!op.contains('.') && !op.empty() &&
        (second().is(',') || second().is('<') || second().is(':') ||
         (second().isCloser() && !second().is('}'))))
      return false;
    if (isContainerOp(op))
      return isIndented || item.kind == Item::Alias;
    return isDefinitionOp(op) || isFunctionOp(op) || token.is("{-#");
  }

  /// Whether the start of an item here is a fault, however the braces pair up.
  bool cannotStandHere(const Token &token) {
    const OpReader::Bracket &innermost = reader.brackets().back();
    if (innermost.closer != '}')
      return true;
    // A definition is not a symbol table, so it cannot directly hold another.
    return isLoneDefinition() && innermost.isRegion &&
           reader.regionDepth() == 1 && isDefinitionOp(opNameAt(token));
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

  /// Returns the end of the line, unless more code follows on it.
  size_t endOfLineAfter(Offset end) {
    size_t next =
        text.find_if([](char c) { return c != ' ' && c != '\t'; }, end);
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
    item.uses.assign(mentions.uses.begin(), mentions.uses.end());
    // Unlike `isASCII`, this never stops early, and so is vectorised.
    item.isAscii = llvm::isASCII(
        std::reduce(own.begin(), own.end(), char{}, std::bit_or<char>()));
    item.hasComments = reader.tokens.hasCommentBefore(end);
    item.hasDirectives = reader.tokens.hasDirectiveBefore(end);
    appendLineStarts(own, item.lineStarts);
    return std::move(item);
  }

  StringRef text;
  Braces braces;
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
  /// Some line inside the item's brackets is indented, so indentation can be
  /// trusted.
  bool isIndented = false;
};

} // namespace

int32_t countOpenBraces(StringRef text) {
  int32_t count = 0;
  Lexer lexer(text);
  for (Token token = lexer.next(); !token.is(Token::End); token = lexer.next())
    count += bracesOpenedBy(token);
  return count;
}

Item cutItem(StringRef text, Braces braces) {
  return Cutter(text, braces).cut();
}

Item opaqueItem(std::string text) {
  Item item = {std::move(text)};
  item.isAscii = llvm::isASCII(item.text);
  appendLineStarts(item.text, item.lineStarts);
  return item;
}

} // namespace llvmlsp
