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
    return word.starts_with("%") || !rest.starts_with(":");
  });
  return words;
}

SmallVector<StringRef> namedLabelsIn(StringRef text) {
  SmallVector<StringRef> labels = labelsIn(text);
  llvm::erase_if(labels, [](StringRef label) {
    return llvm::all_of(label, llvm::isDigit);
  });
  return labels;
}

bool usesForeignLabel(StringRef text) {
  SmallVector<StringRef> labels = labelsIn(text);
  return llvm::any_of(wordsOfAsm(text), [&](StringRef word) {
    if (!isNumberedLabelUse(word))
      return (word.starts_with(".L") || word.starts_with("L")) &&
             !llvm::is_contained(labels, word);
    return llvm::none_of(labels, [&](StringRef label) {
      return label == word.drop_back() &&
             (label.data() < word.data()) == word.ends_with("b");
    });
  });
}

bool isSelfContainedPtx(StringRef text) {
  int depth = 0;
  for (char each : text) {
    depth += (each == '{') - (each == '}');
    if (depth < 0)
      return false;
  }
  return depth == 0 && !text.contains("/*") && !text.contains('#');
}

} // namespace llvmlsp
