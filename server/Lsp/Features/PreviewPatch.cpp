#include "Lsp/Features/PreviewPatch.h"

#include "Syntax/Lexer.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

/// Each line keeps its line break.
std::vector<StringRef> linesOf(StringRef text) {
  SmallVector<Offset> starts;
  appendLineStarts(text, starts);
  std::vector<StringRef> lines;
  Offset begin = 0;
  for (Offset end : starts)
    lines.push_back(text.slice(std::exchange(begin, end), end));
  if (begin < text.size())
    lines.push_back(text.substr(begin));
  return lines;
}

/// The numbers of lines that stay as they are, at each end of a text.
struct CommonLines {
  CommonLines(ArrayRef<StringRef> before, ArrayRef<StringRef> after)
      : sizeBefore(static_cast<int>(before.size())),
        sizeAfter(static_cast<int>(after.size())),
        leading(static_cast<int>(std::ranges::mismatch(before, after).in1 -
                                 before.begin())),
        trailing(static_cast<int>(std::mismatch(before.rbegin(), before.rend(),
                                                after.rbegin(), after.rend())
                                      .first -
                                  before.rbegin())) {}

  /// Returns the span of lines between the common ends.
  Preview::Span difference() const {
    int common = std::min({leading + trailing, sizeBefore, sizeAfter});
    return {leading, sizeBefore - common, sizeAfter - common};
  }

  int sizeBefore, sizeAfter, leading, trailing;
};

/// Takes out of `common` the lines whose links the client would get wrong by
/// moving the ones that it holds.
void excludeChangedLinks(CommonLines &common, ArrayRef<Preview::Link> before,
                         ArrayRef<Preview::Link> after, Preview::Span source) {
  auto movesTo = [&](int shift) {
    return [&, shift](Preview::Link held, const Preview::Link &link) {
      source.move(held.source);
      held.target.start.line += shift;
      held.target.end.line += shift;
      return held.source == link.source && held.target == link.target;
    };
  };
  auto [firstBefore, firstAfter] =
      std::ranges::mismatch(before, after, movesTo(0));
  if (firstBefore != before.end())
    common.leading = std::min(common.leading, firstBefore->target.start.line);
  if (firstAfter != after.end())
    common.leading = std::min(common.leading, firstAfter->target.start.line);

  auto [lastBefore, lastAfter] = std::mismatch(
      before.rbegin(), before.rend(), after.rbegin(), after.rend(),
      movesTo(common.sizeAfter - common.sizeBefore));
  if (lastBefore != before.rend())
    common.trailing = std::min(
        common.trailing, common.sizeBefore - lastBefore->target.start.line - 1);
  if (lastAfter != after.rend())
    common.trailing = std::min(
        common.trailing, common.sizeAfter - lastAfter->target.start.line - 1);
}

} // namespace

void reduceToPatch(Preview &preview, StringRef source, const Preview &held,
                   StringRef heldSource) {
  assert(preview.firstLine == held.firstLine);
  Preview::Span edited =
      CommonLines(linesOf(heldSource), linesOf(source)).difference();
  edited.start += preview.firstLine;

  std::vector<StringRef> lines = linesOf(preview.text);
  CommonLines common(linesOf(held.text), lines);
  excludeChangedLinks(common, held.links, preview.links, edited);
  Preview::Span target = common.difference();

  preview.text =
      llvm::join(ArrayRef(lines).slice(target.start, target.added), "");
  std::erase_if(preview.links, [&](const Preview::Link &link) {
    int line = link.target.start.line;
    return line < target.start || line >= target.start + target.added;
  });
  preview.patch = {edited, target};
}

} // namespace llvmlsp
