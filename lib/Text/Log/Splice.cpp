#include "Log/Splice.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace llvmlsp {

namespace {

/// A function's text, cut at each `#N` and `!N`.
struct Numbered {
  explicit Numbered(StringRef text) {
    size_t done = 0;
    for (size_t at = 0;
         (at = text.find_first_of("\"#!", at)) != StringRef::npos;) {
      StringRef digits = text.substr(at + 1).take_while(llvm::isDigit);
      if (text[at] == '"') {
        at = std::min(text.find('"', at + 1), text.size()) + 1;
        continue;
      }
      if (!digits.empty()) {
        between.push_back(text.slice(done, at));
        numbers.push_back(text.substr(at, digits.size() + 1));
        done = at + numbers.back().size();
      }
      at += digits.size() + 1;
    }
    between.push_back(text.substr(done));
  }

  SmallVector<StringRef> between, numbers;
};

/// All but the function.
std::pair<StringRef, StringRef> around(StringRef module, Range function) {
  return {module.take_front(function.begin), module.substr(function.end)};
}

} // namespace

Range definitionIn(StringRef module, StringRef name) {
  std::string escaped;
  llvm::raw_string_ostream out(escaped);
  llvm::printEscapedString(name, out);
  std::string plain = "@" + escaped + "(", quoted = "@\"" + escaped + "\"(";
  for (size_t at = 0; (at = module.find("\ndefine ", at)) != StringRef::npos;) {
    StringRef symbol = module.substr(module.find('@', ++at));
    if (symbol.starts_with(plain) || symbol.starts_with(quoted))
      return Range::sized(at, module.find("\n}\n", at) + 3 - at);
  }
  return {};
}

std::optional<std::string> renumbered(StringRef inModule, StringRef before,
                                      StringRef after, StringRef name) {
  Range oldPlace = definitionIn(before, name),
        newPlace = definitionIn(after, name);
  if (oldPlace.empty() || newPlace.empty() ||
      around(before, oldPlace) != around(after, newPlace))
    return std::nullopt;
  Numbered whole(inModule), was(oldPlace.in(before)), is(newPlace.in(after));
  // A module numbers and declares things in the order of their first use.
  auto orderOf = [](const Numbered &text) {
    return llvm::SetVector<StringRef>(llvm::from_range, text.numbers)
        .takeVector();
  };
  if (whole.between != was.between || orderOf(was) != orderOf(is))
    return std::nullopt;

  llvm::DenseMap<StringRef, StringRef> numberOf;
  for (auto [alone, together] : llvm::zip(was.numbers, whole.numbers))
    numberOf[alone] = together;
  std::string text;
  for (auto [plain, number] : llvm::zip(is.between, is.numbers))
    (text += plain) += numberOf[number];
  return text += is.between.back();
}

} // namespace llvmlsp
