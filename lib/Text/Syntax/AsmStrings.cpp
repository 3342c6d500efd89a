#include "Syntax/AsmStrings.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

std::vector<WrittenConstraint> splitConstraints(StringRef text) {
  std::vector<WrittenConstraint> found;
  if (text.empty())
    return found;
  for (StringRef part : llvm::split(text, ',')) {
    StringRef modifiers = part.take_front(part.find_first_not_of(" =+~!*&%"));
    bool isOutput = modifiers.find_first_of("=+") != StringRef::npos;
    bool isInput = modifiers.find_first_of("=+~!") == StringRef::npos;
    Offset begin = found.empty() ? 0 : found.back().range.end + 1;
    found.push_back({Range::sized(begin, part.size()),
                     isInput || (isOutput && modifiers.contains('*'))});
  }
  return found;
}

/// Takes from `rest` what belongs to the `$` before it.
static Placeholder consumePlaceholder(StringRef &rest) {
  Placeholder found;
  if (rest.consume_front("$")) {
    found.kind = Placeholder::Dollar;
  } else if (rest.consume_front("(") || rest.consume_front("|") ||
             rest.consume_front(")")) {
    found.kind = Placeholder::Variant;
  } else if (rest.consume_front("{")) {
    StringRef inside = rest.take_until(
        [](char c) { return c == '}' || c == '$' || llvm::isSpace(c); });
    rest = rest.drop_front(inside.size());
    if (!rest.consume_front("}"))
      return found;
    auto [number, modifier] = inside.split(':');
    if (inside == ":uid" || inside == ":comment" || inside == ":private") {
      found.kind = Placeholder::Special;
    } else if (!number.getAsInteger(10, found.index) &&
               modifier.size() == (inside.contains(':') ? 1 : 0)) {
      found.kind = Placeholder::Operand;
      found.modifier = modifier.empty() ? '\0' : modifier.front();
    }
  } else if (!rest.consumeInteger(10, found.index)) {
    found.kind = Placeholder::Operand;
  } else {
    rest.consume_front("-");
    rest = rest.drop_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
  }
  return found;
}

bool isAsmWordChar(char c) {
  return llvm::isAlnum(c) || c == '_' || c == '.' || c == '%';
}

SmallVector<StringRef> wordsOfAsm(StringRef text) {
  SmallVector<StringRef> words;
  while (!(text = text.drop_until(isAsmWordChar)).empty()) {
    words.push_back(text.take_while(isAsmWordChar));
    text = text.drop_front(words.back().size());
  }
  return words;
}

bool isNumberedLabelUse(StringRef word) {
  StringRef direction = word.drop_while(llvm::isDigit);
  return word.size() > 1 && (direction == "b" || direction == "f");
}

std::vector<std::string> definitionsInAsm(StringRef text) {
  std::vector<std::string> names;
  SmallVector<StringRef> words = wordsOfAsm(text);
  for (auto [word, next] :
       llvm::zip(words, llvm::drop_begin(words, !words.empty())))
    if (llvm::is_contained({".equ", ".equiv", ".eqv", ".set", ".macro"}, word))
      names.push_back(next.str());
    else if (next == ".req" ||
             StringRef(word.end(), next.begin() - word.end()).trim() == "=")
      names.push_back(word.str());
  return names;
}

std::vector<Placeholder> parsePlaceholders(StringRef text) {
  std::vector<Placeholder> found;
  for (size_t at = text.find('$'); at != StringRef::npos;
       at = text.find('$', found.back().range.end)) {
    StringRef rest = text.substr(at + 1);
    found.push_back(consumePlaceholder(rest));
    found.back().range = Range::sized(at, text.size() - rest.size() - at);
  }
  return found;
}

} // namespace llvmlsp
