#include "Parse/EditedText.h"

#include "Syntax/Lexer.h"
#include "Syntax/StructFields.h"

#include "llvm/ADT/MapVector.h"

namespace llvmlsp {

EditedText::EditedText(StringRef written, std::vector<TextEdit> edits) {
  std::ranges::stable_sort(edits, {}, [](const TextEdit &edit) {
    return std::pair(edit.range.begin, !edit.range.empty());
  });
  Offset done = 0;
  size_t size = written.size();
  // An edit inside an earlier one has no effect.
  std::erase_if(edits, [&](const TextEdit &edit) {
    if (edit.range.begin < done)
      return true;
    done = edit.range.end;
    size += edit.text.size() - edit.range.size();
    return false;
  });
  text.reserve(size);
  replacements.reserve(edits.size());
  done = 0;
  for (const TextEdit &edit : edits) {
    text += written.slice(done, edit.range.begin);
    replacements.push_back(
        {edit.range, Range::sized(text.size(), edit.text.size())});
    text += edit.text;
    done = edit.range.end;
  }
  text += written.substr(done);
}

Range EditedText::toWritten(Range range) const {
  auto convert = [&](Offset offset, bool isEnd) {
    auto after = llvm::partition_point(replacements, [&](const auto &each) {
      return each.parsed.begin + isEnd <= offset;
    });
    if (after == replacements.begin())
      return offset;
    const auto &[written, parsed] = *std::prev(after);
    if (offset < parsed.end)
      return isEnd ? written.end : written.begin;
    return written.end + offset - parsed.end;
  };
  Offset begin = convert(range.begin, /*isEnd=*/false);
  return {begin, std::max(begin, convert(range.end, /*isEnd=*/true))};
}

bool insertsOps(ArrayRef<TextEdit> edits) {
  return llvm::any_of(edits, [](const TextEdit &edit) {
    return edit.range.empty() && StringRef(edit.text).ltrim().starts_with('%');
  });
}

std::vector<TextEdit> nameRepeatedTypes(StringRef text, Range range,
                                        StringRef bufferName) {
  bool keepsColumns = bufferName != kUnseenBuffer;
  // Only an op in a function has its place in debug information, and the
  // definitions would move those on the first line.
  if (keepsColumns && text.split('\n').first.contains("func"))
    return {};
  text = text.take_front(range.end);
  // The key is the address and size of an earlier spelling, which are quicker
  // to hash than the text.
  llvm::MapVector<std::pair<const char *, size_t>, std::vector<Offset>> places;
  LongFields longFields;
  // The text before this offset is known not to be in a string or a comment.
  size_t known = range.begin;
  for (size_t at = known;
       (at = text.find(kStructOpening, at)) != StringRef::npos; ++at) {
    StringRef fields = longFields.at(text.substr(at + kStructOpening.size()));
    StringRef type = text.substr(at, kStructOpening.size() + fields.size() + 2);
    if (fields.empty() || !type.ends_with(")>"))
      continue;
    known += lineStartAt(text.substr(known), at - known);
    if (text.slice(known, at).find_first_of("\"/") != StringRef::npos) {
      Lexer lexer(text, known);
      Token token = lexer.next();
      while (token.end() <= at)
        token = lexer.next();
      if (token.offset != at)
        continue;
    }
    places[{fields.data(), type.size()}].push_back(at);
    known = at + type.size();
    at = known - 1;
  }

  std::vector<TextEdit> edits;
  for (const auto &[key, offsets] : places) {
    if (offsets.size() < 2)
      continue;
    StringRef type = text.substr(offsets.front(), key.second);
    std::string name = "!_s" + std::to_string(edits.size());
    edits.push_back(TextEdit::insert(0, name + " = " + type + " "));
    name.resize(keepsColumns ? type.size() : name.size() + 1, ' ');
    for (Offset at : offsets)
      edits.push_back({Range::sized(at, type.size()), name});
  }
  return edits;
}

} // namespace llvmlsp
