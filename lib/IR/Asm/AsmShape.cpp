#include "Asm/AsmShape.h"

#include "Syntax/AsmStrings.h"
#include "Syntax/QuotedString.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace llvmlsp {

constexpr StringRef kBetweenStrings = "\", \"";

static std::string escaped(StringRef text) {
  std::string result;
  llvm::raw_string_ostream out(result);
  llvm::printEscapedString(text, out);
  return result;
}

std::optional<AsmShape> AsmShape::of(StringRef ir) {
  // LLVM prints a quote in a string as an escape.
  size_t open = ir.find('"', ir.find(" asm ", ir.find("\ndefine ")));
  size_t close = open == StringRef::npos ? open : ir.find('"', open + 1);
  if (close == StringRef::npos)
    return std::nullopt;
  return AsmShape{ir.take_front(open + 1), ir.substr(close),
                  unquotedName(ir.slice(open, close + 1))};
}

std::string AsmShape::with(StringRef other) const {
  return (before + escaped(other) + after).str();
}

std::string AsmShape::with(StringRef other, StringRef constraints) const {
  return (before + escaped(other) + kBetweenStrings + escaped(constraints) +
          after.substr(after.find('"', kBetweenStrings.size())))
      .str();
}

std::string AsmShape::constraints() const {
  size_t open = kBetweenStrings.size() - 1;
  return unquotedName(after.slice(open, after.find('"', open + 1) + 1));
}

StringRef AsmShape::moduleAsm() const {
  return before.substr(before.find("\nmodule asm ")).split("\n\n").first;
}

bool hasDirective(StringRef text) {
  for (size_t dot = text.find('.'); dot != StringRef::npos;
       dot = text.find('.', dot + 1))
    if (StringRef before = text.take_front(dot).rtrim(" \t");
        before.empty() || StringRef("\n;:").contains(before.back()))
      return true;
  return text.contains(".req");
}

SmallVector<StringRef> labelsIn(StringRef text) {
  SmallVector<StringRef> words = wordsOfAsm(text);
  llvm::erase_if(words, [&](StringRef word) {
    StringRef rest = text.substr(word.end() - text.begin()).ltrim(" \t\"");
    return llvm::all_of(word, llvm::isDigit) || word.starts_with("%") ||
           !rest.starts_with(":");
  });
  return words;
}

} // namespace llvmlsp
