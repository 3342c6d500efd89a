#include "CheckLines/Update/Likeness.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

/// Returns the runs of letters and digits, and each brace.
SmallVector<StringRef, 16> wordsToCompare(StringRef text) {
  SmallVector<StringRef, 16> words;
  while (!text.empty()) {
    StringRef word = text.take_while(llvm::isAlnum);
    if (word.empty() && (text[0] == '{' || text[0] == '}'))
      word = text.take_front();
    if (!word.empty())
      words.push_back(word);
    text = text.substr(std::max<size_t>(word.size(), 1));
  }
  return words;
}

/// Returns the part of `name` that the definition at `index` would hold, or an
/// empty one if it is not for such a name.
StringRef valueWithin(StringRef name, ArrayRef<LinePattern::Piece> pieces,
                      size_t index) {
  auto textAt = [&](size_t at) {
    return at < pieces.size() && pieces[at].kind == LinePattern::Piece::Text
               ? pieces[at].text
               : "";
  };
  StringRef before = textAt(index - 1), after = textAt(index + 1);
  for (size_t size = name.size() - 1; size > 0; --size)
    if (before.ends_with(name.take_front(size)))
      return name.substr(size);
  StringRef regex = pieces[index].text.ltrim('\\');
  bool isResult = index == 0 && after.ltrim().starts_with("=");
  bool isLlvmLabel = llvm::isAlnum(name[0]) && after.starts_with(":");
  return regex.starts_with(name.take_front()) || isResult || isLlvmLabel ? name
                                                                         : "";
}

} // namespace

Likeness::Likeness(const LinePattern &check, const Printout &printout)
    : check(check), printout(printout) {
  bool hasOpName = false;
  for (const LinePattern::Piece &piece : check.pieces)
    if (piece.kind == LinePattern::Piece::Text)
      for (StringRef word : wordsToCompare(piece.text)) {
        // The `add` of `llvm.add` says more than the `llvm`.
        bool endsOpName = !hasOpName && llvm::isAlpha(word[0]) &&
                          !StringRef(word.end(), piece.text.end() - word.end())
                               .starts_with(".");
        hasOpName |= endsOpName;
        words.push_back({word, endsOpName ? 3 : 1});
        weightOfWords += words.back().second;
      }
}

float Likeness::to(uint32_t index, const Variables &variables) {
  const PrintedLine &line = printout.lines[index];
  auto [entry, isNew] = weightInLine.try_emplace(index, 0);
  if (isNew) {
    SmallVector<StringRef, 16> printed =
        wordsToCompare(line.code.in(printout.text));
    for (auto [word, weight] : words)
      if (StringRef *found = llvm::find(printed, word);
          found != printed.end()) {
        entry->second += weight;
        *found = "";
      } else if (weight > 1 && llvm::any_of(printed, [&](StringRef other) {
                   return other.edit_distance(word) <= word.size() / 2;
                 })) {
        entry->second += 1;
      }
  }
  if (std::exchange(hashOfUses, variables.hash()) != variables.hash()) {
    uses.clear();
    for (const LinePattern::Piece &piece : check.pieces)
      if (const Variables::Binding *binding =
              piece.kind == LinePattern::Piece::Use
                  ? variables.find(piece.variable)
                  : nullptr)
        uses.push_back(binding->entity);
  }
  float shared = entry->second;
  for (uint32_t entity : uses)
    shared += llvm::any_of(line.names, [&](const PrintedName &name) {
      return name.entity == entity;
    });
  return shared == 0 ? 0 : shared / (weightOfWords + uses.size());
}

SmallVector<std::pair<StringRef, StringRef>, 1>
matchDefinitions(const LinePattern &check, const Printout &printout,
                 const PrintedLine &line, Offset from,
                 const Variables &variables) {
  SmallVector<std::pair<StringRef, StringRef>, 1> definitions;
  SmallVector<uint32_t> taken;
  for (auto [index, piece] : llvm::enumerate(check.pieces)) {
    if (piece.kind != LinePattern::Piece::Definition)
      continue;
    for (const PrintedName &name : line.names) {
      if (name.range.begin < from || llvm::is_contained(taken, name.entity))
        continue;
      StringRef value =
          valueWithin(name.range.in(printout.text), check.pieces, index);
      if (value.empty() ||
          (piece.variable.starts_with("#") &&
           !llvm::all_of(value, llvm::isDigit)) ||
          (!name.isDefinition && variables.findFor(name.entity)))
        continue;
      definitions.push_back({piece.variable, value});
      taken.push_back(name.entity);
      from = name.range.end;
      break;
    }
  }
  return definitions;
}

} // namespace llvmlsp
