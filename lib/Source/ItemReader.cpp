#include "lib/Source/ItemReader.h"

#include "lib/Source/Cutter.h"
#include "lib/Source/Limits.h"

namespace llvmlsp {

bool isContainerOp(StringRef name) {
  return llvm::is_contained(
      {"module", "builtin.module", "gpu.module", "llvm.comdat"}, name);
}

/// Ops whose declaration can stand in for them.
static bool isDeclarableOp(StringRef name) {
  return name == "llvm.func" || name == "func.func" ||
         name == "llvm.mlir.global";
}

bool isDefinitionOp(StringRef name) {
  return isDeclarableOp(name) || name == "gpu.func" ||
         name == "llvm.mlir.alias" || name == "llvm.mlir.ifunc" ||
         name == "llvm.comdat_selector";
}

void ItemReader::consume(const Token &token) {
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
    if (previous.is('=') && beforePrevious.is("sym_name") && inOwnAttributes())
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

void ItemReader::consumeWord(const Token &token) {
  StringRef word = token.is(Token::Word) ? token.text : token.text.trim('"');
  item.usesResources |= word == "dense_resource";
  holdsModule |= !brackets.empty() && word.ends_with("module");
  // `llvm.blockaddress` looks into the body of the function that it names.
  hasBlockTags |= word == "llvm.blocktag";
}

void ItemReader::consumeSymbol(const Token &token) {
  bool isNested = previous.is(':') && beforePrevious.is(':');
  if (isNested && lastSymbol)
    use({*lastSymbol, token.end()});
  else if (brackets.empty() && item.kind == Item::Op)
    define(token.range());
  else
    use(token.range());
  lastSymbol = token.offset;
}

bool ItemReader::inOwnAttributes() const {
  return !brackets.empty() && brackets.back().closer == '}' &&
         (brackets.size() == 1 ||
          (brackets.size() == 2 && brackets.front().closer == '>'));
}

void ItemReader::consumePunctuation(const Token &token) {
  char closer = token.is("{-#") ? '#' : token.closer();
  if (closer)
    open(token, closer);
  else if (token.is("#-}"))
    close(token, '#');
  else if (token.isCloser())
    close(token, token.text.front());
  else if (token.is(':') && brackets.empty())
    hasType = true;
}

bool ItemReader::opensBody(const Token &token) const {
  if (!token.is('{') || item.kind != Item::Op || bodyBegin)
    return false;
  if (isGeneric)
    return brackets.size() == 1 && previous.is('(');
  if (name == "llvm.mlir.global")
    return brackets.empty() && hasType;
  return brackets.empty() && !previous.is("attributes");
}

void ItemReader::open(const Token &token, char closer) {
  if (opensBody(token)) {
    if (isContainerOp(name)) {
      item.kind = Item::Open;
      brackets.clear();
      return;
    }
    // The generic form keeps its braces: they stand for an empty region.
    bodyBegin = isGeneric ? token.end() : token.offset;
    bodyDepth = brackets.size();
  } else if (token.is('(') && previous.is(Token::Symbol) && brackets.empty() &&
             name == "llvm.mlir.global" && !valueBegin && !bodyBegin) {
    valueBegin = token.end();
  }
  brackets.push_back({closer, token.offset});
  if (brackets.size() > limits::kNesting && !item.tooDeep)
    item.tooDeep = token.offset;
}

void ItemReader::close(const Token &token, char closer) {
  // A closer may abandon lesser brackets, as in `(a < b)` or `{ f( }`.
  auto strength = [](char c) {
    constexpr std::array kWeakestFirst = {'>', ']', ')', '}', '#'};
    return std::ranges::find(kWeakestFirst, c) - kWeakestFirst.begin();
  };
  size_t depth = brackets.size();
  size_t lowest = depth - std::min<size_t>(depth, limits::kNesting);
  while (depth > lowest && brackets[depth - 1].closer != closer &&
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
void ItemReader::closeLostBody(const Token &token) {
  hasStrayLines = false;
  if (token.column != item.indent)
    return;
  item.definesValues = false;
  holdsSeveralOps = isGeneric || !bodyBegin;
  bodyEnd = token.end();
}

void ItemReader::define(Range range) {
  item.names.push_back(range);
  use(range);
}

void ItemReader::use(Range range) {
  if (useIndex.try_emplace(range.in(text), item.uses.size()).second)
    item.uses.push_back({range});
}

/// Only now is it known where the parts that a declaration leaves out end.
void ItemReader::findDeclarationsAliases() {
  for (Mention &mention : item.uses)
    mention.inDeclaration = false;
  Offset begin = item.code.begin;
  for (Range elided : {item.value, item.body}) {
    if (elided.empty())
      continue;
    markAliasesIn({begin, elided.begin});
    begin = elided.end;
  }
  markAliasesIn({begin, item.code.end});
}

void ItemReader::markAliasesIn(Range range) {
  Lexer lexer(text.take_front(range.end), range.begin);
  for (Token token = lexer.next(); !token.is(Token::End); token = lexer.next())
    if (token.isAliasName())
      item.uses[useIndex.at(token.text)].inDeclaration = true;
}

void ItemReader::settle() {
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
  if (item.hasElidedParts())
    findDeclarationsAliases();
}

} // namespace llvmlsp
