#include "Syntax/Lexer.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

constexpr auto isLineBreak = [](char c) { return c == '\n' || c == '\r'; };
constexpr auto kWordBytes = [] {
  std::array<bool, 256> table = {};
  for (int c = 0; c < 128; ++c)
    table[c] = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
               (c >= '0' && c <= '9') || c == '_' || c == '$' || c == '.';
  return table;
}();
constexpr auto continuesWord = [](char c) {
  return kWordBytes[static_cast<unsigned char>(c)];
};
/// Most tokens are one of these bytes, which start no longer token.
constexpr auto kLonePunctuation = [] {
  std::array<bool, 256> table = {};
  for (char c : std::string_view("()<>[]},:=*+?"))
    table[c] = true;
  return table;
}();
constexpr auto continuesName = [](char c) {
  return continuesWord(c) || c == '-';
};

Token::Kind kindForSigil(char sigil) {
  switch (sigil) {
  case '%':
    return Token::Value;
  case '^':
    return Token::Block;
  case '#':
    return Token::Attribute;
  default:
    return Token::Type;
  }
}

} // namespace

Lexer::Lexer(StringRef text, Offset from) : text(text), position(from) {
  if (from == 0 && text.starts_with(kByteOrderMark))
    position = kByteOrderMark.size();
  lineStart = position;
}

template <typename Predicate>
void Lexer::skipWhile(Predicate accepts) {
  position = std::find_if_not(text.begin() + position, text.end(), accepts) -
             text.begin();
}

Token Lexer::next() {
  size_t begin = position;
  bool startsLine = std::exchange(atLineStart, false);
  Token::Kind kind = Token::End;
  for (; begin < text.size(); ++begin) {
    char c = text[begin];
    if (c == ' ')
      continue;
    if (kLonePunctuation[static_cast<unsigned char>(c)]) {
      kind = Token::Punctuation;
      position = begin + 1;
      break;
    }
    if (isLineBreak(c)) {
      startsLine = true;
      lineStart = begin + 1;
    } else if (c != '\t' && c != '\0') {
      position = begin;
      kind = scanToken();
      break;
    }
  }
  if (kind == Token::End)
    position = begin;
  return {kind, startsLine, static_cast<Offset>(begin),
          static_cast<Offset>(begin - lineStart), text.slice(begin, position)};
}

Token Lexer::nextCode() {
  Token token = next();
  while (token.is(Token::Comment))
    token = next();
  return token;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE Token::Kind Lexer::scanToken() {
  char first = text[position++];
  StringRef rest = text.substr(position);
  auto consume = [&](StringRef tail) {
    bool matches = rest.starts_with(tail);
    position += matches ? tail.size() : 0;
    return matches;
  };

  switch (first) {
  case '"':
    scanString();
    return Token::String;
  case '@':
    if (consume("\""))
      scanString();
    else
      skipWhile(continuesWord);
    return Token::Symbol;
  case '#':
    if (consume("-}"))
      return Token::Punctuation;
    [[fallthrough]];
  case '%':
  case '^':
  case '!':
    if (!rest.empty() && llvm::isDigit(rest.front()))
      skipWhile(llvm::isDigit);
    else
      skipWhile(continuesName);
    return kindForSigil(first);
  case '/':
    if (!consume("/"))
      return Token::Punctuation;
    skipWhile(std::not_fn(isLineBreak));
    return Token::Comment;
  case '-':
    consume(">");
    return Token::Punctuation;
  case '{':
    consume("-#");
    return Token::Punctuation;
  default:
    break;
  }

  if (llvm::isDigit(first)) {
    scanNumber();
    return Token::Number;
  }
  if (llvm::isAlpha(first) || first == '_') {
    skipWhile(continuesWord);
    return Token::Word;
  }
  // A range never ends inside a character.
  if (!llvm::isASCII(first))
    skipWhile([](char c) { return (c & 0xC0) == 0x80; });
  return Token::Punctuation;
}

void Lexer::scanString() {
  for (;;) {
    skipWhile([](char c) { return c != '"' && c != '\\' && !isLineBreak(c); });
    if (position == text.size() || isLineBreak(text[position]))
      return;
    char c = text[position++];
    if (c == '"')
      return;
    if (position < text.size() && !isLineBreak(text[position]))
      ++position;
  }
}

void Lexer::scanNumber() {
  size_t begin = position;
  skipWhile(continuesWord);
  StringRef digits = text.slice(begin, position);
  StringRef rest = text.substr(position);
  if (digits.contains('.') && digits.ends_with_insensitive("e") &&
      (rest.starts_with("+") || rest.starts_with("-"))) {
    ++position;
    skipWhile(llvm::isDigit);
  }
}

std::vector<Token> tokenize(StringRef text, Range range) {
  std::vector<Token> tokens;
  Lexer lexer(text.take_front(range.end), range.begin);
  for (Token token = lexer.nextCode(); !token.is(Token::End);
       token = lexer.nextCode())
    tokens.push_back(token);
  return tokens;
}

std::string oneLine(ArrayRef<Token> tokens) {
  std::string line;
  Offset end = 0;
  for (const Token &token : tokens) {
    if (!line.empty() && token.offset > end)
      line += ' ';
    line += token.text;
    end = token.end();
  }
  return line;
}

std::optional<Token> tokenAt(StringRef text, Offset offset) {
  // No token spans lines, so any line start is a safe place to begin.
  Lexer lexer(text, lineStartAt(text, offset));
  Token token = lexer.next();
  while (!token.is(Token::End) && token.end() < offset)
    token = lexer.next();
  if (token.is(Token::End) || token.offset > offset)
    return std::nullopt;
  if (token.end() > offset)
    return token;

  Token following = lexer.next();
  bool isAdjacent = following.offset == offset && !following.is(Token::End);
  if (token.is(Token::Punctuation))
    return isAdjacent ? std::optional(following) : std::nullopt;
  return isAdjacent && !following.is(Token::Punctuation) ? following : token;
}

Offset lineStartAt(StringRef text, Offset offset) {
  return text.take_front(offset).find_last_of("\r\n") + 1;
}

void appendLineStarts(StringRef text, llvm::SmallVectorImpl<Offset> &starts) {
  // Searching for one byte is many times faster than testing each for two.
  size_t lf = text.find('\n'), cr = text.find('\r');
  while (lf != cr) {
    if (lf < cr) {
      starts.push_back(lf + 1);
      lf = text.find('\n', lf + 1);
    } else {
      if (cr + 1 != lf)
        starts.push_back(cr + 1);
      cr = text.find('\r', cr + 1);
    }
  }
}

} // namespace llvmlsp
