#include "Syntax/QuotedString.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace llvmlsp {

QuotedString::QuotedString(const Token &token) {
  StringRef rest = token.text.split('"').second;
  while (true) {
    offsets.push_back(token.end() - rest.size());
    if (rest.empty() || rest.front() == '"')
      return;

    size_t length = 1;
    char byte = rest.front();
    if (byte == '\\' && rest.size() > 2 && llvm::isHexDigit(rest[1]) &&
        llvm::isHexDigit(rest[2])) {
      length = 3;
      byte = static_cast<char>(llvm::hexFromNibbles(rest[1], rest[2]));
    } else if (byte == '\\' && rest.size() > 1) {
      length = 2;
      byte = rest[1] == 'n' ? '\n' : rest[1] == 't' ? '\t' : rest[1];
    }
    decoded += byte;
    rest = rest.drop_front(length);
  }
}

Range QuotedString::sourceOf(Range part) const {
  auto at = [&](size_t index) {
    return offsets[std::min(index, decoded.size())];
  };
  return {at(part.begin), at(part.end)};
}

Offset QuotedString::indexAt(Offset offset) const {
  auto after = llvm::upper_bound(offsets, offset);
  return after == offsets.begin() ? 0 : after - offsets.begin() - 1;
}

std::string unquotedName(StringRef spelling) {
  spelling.consume_front("@");
  if (!spelling.starts_with("\""))
    return spelling.str();
  return QuotedString(Lexer(spelling).next()).value().str();
}

std::string quote(StringRef value) {
  std::string literal = "\"";
  llvm::raw_string_ostream out(literal);
  llvm::printEscapedString(value, out);
  return literal + '"';
}

} // namespace llvmlsp
