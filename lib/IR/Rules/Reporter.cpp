#include "Rules/Reporter.h"

#include "Syntax/Lexer.h"

namespace llvmlsp {

Finding &Reporter::report(Code code, Range range, const Twine &message) {
  // Some of LLVM's messages end in a line break.
  std::string text = StringRef(message.str()).rtrim().str();
  return item().findings.emplace_back(Finding{code, range, std::move(text)});
}

Finding &Reporter::fail(Code code, Range range, const Twine &message) {
  markBlocked();
  if (range.empty() || slice.segmentAt(range.begin).role != Segment::Subject) {
    markUnclear();
    range = nearestSubjectToken(slice, range.begin).value_or(range);
  }
  enter(slice.segmentIndexAt(range.begin));
  return report(code, range, message);
}

Report Reporter::finish() && {
  Report result = {verdict, {}};
  for (auto &[index, item] : items) {
    Segment::Role role = slice.segments[index].role;
    if (item.empty() || (role != Segment::Subject && role != Segment::Alias))
      continue;
    item.offset = slice.segments[index].range.begin;
    result.items.push_back(std::move(item));
  }
  return result;
}

std::optional<Range> nearestSubjectToken(const Slice &slice, Offset offset) {
  const Segment *nearest = nullptr;
  for (const Segment &segment : slice.segments)
    if (segment.role == Segment::Subject &&
        (!nearest || segment.range.begin <= offset))
      nearest = &segment;
  if (!nearest)
    return std::nullopt;
  if (offset < nearest->code.end)
    return Lexer(slice.text, nearest->code.begin).nextCode().range();
  std::optional<Token> last = tokenAt(slice.text, nearest->code.end - 1);
  return last ? last->range() : nearest->code;
}

} // namespace llvmlsp
