#include "Lsp/EditBuffer.h"

namespace llvmlsp {

bool EditBuffer::Draft::take(lsp::Range range, StringRef text) {
  std::optional<Offset> begin = positions.innerOffsetOf(range.start);
  std::optional<Offset> end = positions.innerOffsetOf(range.end);
  if (!begin || !end || *end < *begin)
    return false;
  prefix = std::min(prefix, *begin);
  suffix = std::min<Offset>(suffix, positions.text().size() - *end);
  positions.replace({*begin, *end}, text);
  return true;
}

void EditBuffer::add(File &file, lsp::Range range, StringRef text,
                     Encoding encoding) {
  if (draft && draft->file == &file && draft->take(range, text))
    return;
  flush();

  Positions positions(file.document(), encoding);
  Range bytes = positions.rangeOf(range);
  if (const Node *node = file.document().nodeAt(bytes.begin)) {
    // Copying a huge function would take longer than editing it.
    Range part =
        isHuge(node->item)
            ? linesAround(node->item,
                          Range::sized(bytes.begin - node->offset(), 0))
                  .shifted(node->offset())
            : node->range();
    draft = {&file, part,
             TextPositions(file.document().text(part), encoding,
                           positions.positionOf(part.begin)),
             part.size(), part.size()};
    if (draft->take(range, text))
      return;
    draft.reset();
  }
  file.edit(bytes, text);
}

void EditBuffer::flush() {
  if (!draft)
    return;
  auto &[file, original, positions, prefix, suffix] = *draft;
  file->edit({original.begin + prefix, original.end - suffix},
             positions.text().drop_front(prefix).drop_back(suffix));
  draft.reset();
}

} // namespace llvmlsp
