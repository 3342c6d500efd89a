#include "CheckLines/Update/EditedTest.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <map>

namespace llvmlsp {

static StringRef lineBreakOf(StringRef line) {
  return line.substr(line.rtrim("\r\n").size());
}

EditedTest::EditedTest(StringRef original) : original(original) {
  appendLineStarts(original, originalStarts);
  if (originalStarts.back() != original.size())
    originalStarts.push_back(original.size());
  for (uint32_t line = 0; line + 1 < originalStarts.size(); ++line)
    all.push_back(
        {original.slice(originalStarts[line], originalStarts[line + 1]).str(),
         line});
  if (originalStarts.size() > 2)
    lineBreak = lineBreakOf(original.take_front(originalStarts[1]));
  join();
}

void EditedTest::join() {
  // The text ends in a line break only if the original did.
  bool isLast = lineBreakOf(original).empty();
  for (Line &line : llvm::reverse(all)) {
    if (line.text.empty())
      continue;
    if (std::exchange(isLast, false))
      line.text = StringRef(line.text).rtrim("\r\n").str();
    else if (lineBreakOf(line.text).empty())
      line.text += lineBreak;
  }
  joined.clear();
  starts.clear();
  for (const Line &line : all) {
    starts.push_back(joined.size());
    joined += line.text;
  }
}

size_t EditedTest::lineAt(Offset offset) const {
  return offset >= joined.size()
             ? all.size()
             : llvm::upper_bound(starts, offset) - starts.begin() - 1;
}

void EditedTest::apply(ArrayRef<LineChange> changes) {
  std::map<size_t, std::vector<Line>> inserted;
  for (const LineChange &change : changes) {
    size_t index = lineAt(change.offset);
    if (change.kind == LineChange::InsertAbove) {
      inserted[index].push_back(
          {change.text + lineBreak.str(), kAbsent, change.owner});
      continue;
    }
    Line &line = all[index];
    std::string text = change.kind == LineChange::Remove
                           ? ""
                           : change.text + lineBreakOf(line.text).str();
    if (text != line.text)
      line = {std::move(text), line.original, change.owner};
  }
  std::vector<Line> old = std::exchange(all, {});
  for (size_t index = 0; index <= old.size(); ++index) {
    if (auto above = inserted.find(index); above != inserted.end())
      llvm::append_range(all, above->second);
    if (index < old.size())
      all.push_back(std::move(old[index]));
  }
  join();
}

void EditedTest::retargetExpectations() {
  std::vector<int64_t> numberOf;
  int64_t number = 0;
  for (const Line &line : all) {
    if (line.original != kAbsent)
      numberOf.push_back(number);
    number += !line.text.empty();
  }
  llvm::Regex expectation(
      "expected-(error|warning|note|remark)(-re)? *@([-+][0-9]+)");
  for (Line &line : all) {
    SmallVector<StringRef, 4> groups;
    int64_t distance = 0;
    if (line.original == kAbsent ||
        !StringRef(line.text).contains("expected-") ||
        !expectation.match(line.text, &groups) ||
        groups[3].ltrim('+').getAsInteger(10, distance) ||
        static_cast<uint64_t>(line.original + distance) >= numberOf.size())
      continue;
    int64_t now = numberOf[line.original + distance] - numberOf[line.original];
    if (now != distance)
      line.text.replace(groups[3].data() - line.text.data(), groups[3].size(),
                        (now < 0 ? "" : "+") + std::to_string(now));
  }
  join();
}

std::vector<TextEdit> EditedTest::edits() const {
  std::vector<TextEdit> edits;
  Offset done = 0;
  for (const Line &line : all) {
    Range old = {done, line.original == kAbsent
                           ? done
                           : originalStarts[line.original + 1]};
    done = old.end;
    if (old.in(original) == line.text)
      continue;
    if (edits.empty() || edits.back().range.end != old.begin)
      edits.push_back(TextEdit::insert(old.begin, ""));
    edits.back().range.end = old.end;
    edits.back().text += line.text;
  }
  return edits;
}

} // namespace llvmlsp
