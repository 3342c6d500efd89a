#include "Document/Mentions.h"

namespace llvmlsp {

void Mentions::note(const OpReader::Step &step, const OpReader &reader) {
  const Token &token = step.token;
  if (token.is(Token::Symbol)) {
    // An unknown op may define any of the symbols outside its brackets.
    if (colons == 2)
      use({lastSymbol, token.end()});
    else if (reader.brackets().empty() && item.kind == Item::Op)
      define(token.range());
    else
      use(token.range());
    lastSymbol = token.offset;
    colons = 0;
    return;
  }
  colons = colons && token.is(':') ? std::optional(*colons + 1) : std::nullopt;

  if (token.is(Token::Value))
    item.mentionsValues = true;
  else if (token.isAliasName())
    use(token.range());
  else if (token.is(Token::Word))
    item.usesResources |= token.is("dense_resource");
  else if (step.role == TokenRole::SymbolName && reader.regionDepth() == 0)
    define(token.range());
}

void Mentions::define(Range range) {
  item.names.push_back(range);
  use(range);
}

void Mentions::use(Range range) {
  if (indices.try_emplace(range.in(text), uses.size()).second)
    uses.push_back({range});
}

void Mentions::findThoseOfDeclaration() {
  for (Mention &mention : uses)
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

void Mentions::markAliasesIn(Range range) {
  Lexer lexer(text.take_front(range.end), range.begin);
  for (Token token = lexer.next(); !token.is(Token::End); token = lexer.next())
    if (token.isAliasName())
      uses[indices.at(token.text)].inDeclaration = true;
}

} // namespace llvmlsp
