#include "Syntax/FeatureList.h"

#include "Syntax/QuotedString.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

FeatureList::FeatureList(Syntax syntax) : syntax(syntax) {
  auto add = [&](const QuotedString &string, Range part) {
    all.push_back(
        {part.in(string.value()).str(), string.sourceOf(part),
         string.sourceOf({std::min(part.begin + 1, part.end), part.end})});
  };
  if (syntax && isString()) {
    QuotedString string(syntax.front());
    for (StringRef flag : llvm::split(string.value(), ','))
      add(string,
          Range::sized(flag.data() - string.value().data(), flag.size()));
    return;
  }
  for (Syntax element : syntax.elements()) {
    if (!element.front().is(Token::String)) {
      Range alias = element.rangeOr(syntax.range());
      all.push_back({"", alias, alias});
      continue;
    }
    QuotedString string(element.front());
    add(string, Range::sized(0, string.value().size()));
  }
}

std::vector<TextEdit> FeatureList::removal(size_t index) const {
  if (!isString())
    return syntax.element(index).removeElement();
  Range range = all[index].range;
  if (index + 1 < all.size())
    range.end = all[index + 1].range.begin;
  else if (index > 0)
    range.begin = all[index - 1].range.end;
  return {TextEdit::remove(range)};
}

std::vector<TextEdit>
FeatureList::addition(ArrayRef<std::string> flags,
                      ArrayRef<std::string> undone) const {
  std::string text = isString() ? llvm::join(flags, ",") : quoteFlags(flags);
  auto wholeRange = [&](size_t index) {
    return isString() ? all[index].range : syntax.element(index).range();
  };

  // The last of the undone gives up its place, so that no two share a comma.
  std::vector<TextEdit> edits;
  for (size_t index = all.size(); index-- > 0;) {
    if (!llvm::is_contained(undone, all[index].flag))
      continue;
    if (edits.empty())
      edits.push_back({wholeRange(index), text});
    else
      llvm::append_range(edits, removal(index));
  }
  if (!edits.empty())
    return edits;
  if (all.empty() || wholeRange(0).empty())
    return {TextEdit::insert(syntax.range().end - 1,
                             (all.size() > 1 ? "," : "") + text)};
  return {TextEdit::insert(wholeRange(all.size() - 1).end,
                           (isString() ? "," : ", ") + text)};
}

std::string quoteFlags(ArrayRef<std::string> flags) {
  return llvm::join(llvm::map_range(flags, quote), ", ");
}

std::string spellFeaturesAttribute(ArrayRef<std::string> flags) {
  return "#llvm.target_features<[" + quoteFlags(flags) + "]>";
}

std::vector<std::string> flagsMeantBy(StringRef text) {
  SmallVector<StringRef> parts;
  llvm::SplitString(text, parts, ", \t");
  std::vector<std::string> flags;
  for (StringRef part : parts)
    if (!part.ltrim("+-").empty())
      flags.push_back(
          (part.starts_with("+") || part.starts_with("-") ? "" : "+") +
          part.str());
  return flags;
}

} // namespace llvmlsp
