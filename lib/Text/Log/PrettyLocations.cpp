#include "Log/PrettyLocations.h"

#include "Log/DumpText.h"
#include "Syntax/Lexer.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

/// A call site's caller may be on a line of its own, which starts with this.
constexpr llvm::StringLiteral kCaller = " at ";
constexpr llvm::StringLiteral kDigits = "0123456789";

/// Drops the string, or the brackets, with which `text` ends.
static bool dropEnclosed(StringRef &text, char opener, char closer) {
  if (!text.ends_with(StringRef(&closer, 1)))
    return false;
  for (size_t at = text.size() - 1, depth = 1; at-- > 0;) {
    depth += text[at] == opener ? -1 : text[at] == closer;
    if (depth == 0) {
      text = text.take_front(at);
      return true;
    }
  }
  return false;
}

/// Drops `file:1:2`, `file:1:2 to 3:4` or `#loc1`.
static bool dropPosition(StringRef &text) {
  StringRef stem = text.rtrim(kDigits);
  if (stem.consume_back("#loc")) {
    text = stem;
    return true;
  }
  if (stem.size() == text.size() || !stem.consume_back(":"))
    return false;
  if (StringRef start = stem.rtrim(kDigits); start.consume_back(" to "))
    stem = start;
  text = stem.take_front(stem.rfind(' ') + 1);
  return true;
}

/// Returns `text` without the location with which it ends, if it has one.
static StringRef withoutLocation(StringRef text) {
  for (StringRef rest = text;;) {
    if (dropEnclosed(rest, '[', ']')) {
      dropEnclosed(rest, '<', '>');
    } else if (bool hasChild = dropEnclosed(rest, '(', ')');
               !dropEnclosed(rest, '"', '"') &&
               (hasChild || !dropPosition(rest))) {
      return text;
    }
    if (!rest.consume_back(kCaller))
      return rest.ends_with(" ") ? rest : text;
    rest = rest.rtrim();
  }
}

bool hasPrettyLocations(StringRef ir) {
  for (ir = ir.rtrim(); !ir.empty();) {
    StringRef line = ir.substr(ir.rfind('\n') + 1);
    ir = ir.drop_back(line.size()).rtrim();
    if (line.starts_with("#-}")) {
      size_t resources = ir.rfind("{-#");
      ir = ir.take_front(resources == StringRef::npos ? 0 : resources).rtrim();
      continue;
    }
    if (line.starts_with(kCaller))
      return true;
    if (isAliasLine(line)) {
      if (line.contains("= loc("))
        return false;
      continue;
    }
    // An op without a region may end with a string or a list of its own.
    return !line.contains("//") && withoutLocation(line).size() < line.size() &&
           (line.starts_with("}") || line.ends_with("[unknown]") ||
            llvm::isDigit(line.back()));
  }
  return false;
}

std::string blankPrettyLocations(StringRef ir) {
  std::string blanked = ir.str();
  auto blank = [&](StringRef part) {
    for (const char &each : part)
      if (!llvm::isSpace(each))
        blanked[&each - ir.data()] = ' ';
  };
  auto blankEndOf = [&](StringRef text) {
    blank(text.substr(withoutLocation(text).size()));
  };
  for (StringRef rest = ir; !rest.empty() && !rest.starts_with("{-#");) {
    size_t end = rest.find('\n');
    while (end != StringRef::npos && rest.substr(end + 1).starts_with(kCaller))
      end = rest.find('\n', end + 1);
    StringRef line = rest.take_front(end).rtrim();
    rest = rest.substr(std::min(end, rest.size()) + 1);

    if (isAliasLine(line)) {
      if (line.split(' ').first.rtrim(kDigits) == "#loc")
        blank(line);
    } else if (!line.ends_with("{") && !line.ltrim().starts_with("^")) {
      blankEndOf(line);
    } else {
      // Each argument is `%name: type location`, up to a comma or a bracket.
      std::optional<int> depth;
      Lexer lexer(line);
      for (Token token = lexer.next(); !token.is(Token::End);
           token = lexer.next()) {
        if (token.is(Token::Value) && line.substr(token.end()).starts_with(":"))
          depth = 0;
        if (depth == 0 && (token.is(',') || token.isCloser())) {
          blankEndOf(line.take_front(token.offset));
          depth.reset();
        } else if (depth) {
          *depth += (token.closer() != 0) - token.isCloser();
        }
      }
    }
  }
  return blanked;
}

} // namespace llvmlsp
