#include "CheckLines/Update/Layout.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

static StringRef lineUpTo(StringRef test, Offset offset) {
  return test.slice(lineStartAt(test, offset), offset);
}

static StringRef indentationOf(StringRef line) {
  return line.take_front(line.find_first_not_of(" \t"));
}

CheckLayout CheckLayout::above(StringRef test, Offset offset,
                               StringRef prefix) {
  std::string lead = (indentationOf(lineUpTo(test, offset)) + "// ").str();
  size_t width = lead.size() + prefix.size() + StringRef("-LABEL: ").size();
  return {std::move(lead), width};
}

CheckLayout CheckLayout::beside(StringRef test, const CheckDirective &check) {
  StringRef before = lineUpTo(test, check.prefix.begin);
  CheckLayout layout = {(indentationOf(before) + "// ").str()};
  if (before.trim() != "//")
    return layout;
  if (before.size() > layout.lead.size())
    layout.colon = before.size() + check.name.size();
  if (check.pattern.begin > check.name.end + 2)
    layout.width = lineUpTo(test, check.pattern.begin).size();
  return layout;
}

std::string CheckLayout::start(StringRef name) const {
  std::string line = lead;
  if (colon > line.size() + name.size())
    line.resize(colon - name.size(), ' ');
  line += (name + ": ").str();
  line.resize(std::max(line.size(), width), ' ');
  return line;
}

Offset placeAboveCode(StringRef test, Offset offset) {
  Offset place = lineStartAt(test, offset);
  while (place > 0) {
    Offset end = place - 1 - test.take_front(place).ends_with("\r\n");
    StringRef line = lineUpTo(test, end).ltrim();
    if (!line.starts_with("//") || !line.contains("expected-") ||
        line.contains("@-") || line.contains("@above"))
      break;
    place = lineStartAt(test, end);
  }
  return place;
}

Offset placeBelowLine(StringRef test, Offset offset) {
  size_t end = std::min(test.find_first_of("\r\n", offset), test.size());
  return std::min(end + 1 + test.substr(end).starts_with("\r\n"), test.size());
}

static bool followsProse(StringRef test, const CheckDirective &check) {
  StringRef before = lineUpTo(test, check.prefix.begin);
  return llvm::any_of(
      before.contains("//") ? before.rsplit("//").second : before,
      [](char c) { return llvm::isAlpha(c) || !llvm::isASCII(c); });
}

LineChange replaceCheck(StringRef test, const CheckDirective &check,
                        StringRef name, StringRef pattern, uint32_t owner) {
  StringRef blanks = test.slice(check.name.end + 1, check.pattern.begin);
  if (check.pattern.empty())
    blanks = " ";
  return {LineChange::Replace, check.prefix.begin, owner,
          (lineUpTo(test, check.prefix.begin) + name + ":" + blanks + pattern)
              .str(),
          followsProse(test, check)};
}

LineChange removeCheck(StringRef test, const CheckDirective &check,
                       uint32_t owner) {
  StringRef rest = lineUpTo(test, check.prefix.begin).rtrim(" \t");
  if (rest.ends_with("//"))
    rest = rest.rtrim('/').rtrim(" \t");
  return {rest.empty() ? LineChange::Remove : LineChange::Replace,
          check.prefix.begin, owner, rest.str(), followsProse(test, check)};
}

} // namespace llvmlsp
