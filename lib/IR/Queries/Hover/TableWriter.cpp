#include "Queries/Hover/TableWriter.h"

namespace llvmlsp {

using Text = HoverTableWriter::Text;

Range HoverTableWriter::intern(StringRef text) {
  auto [entry, isNew] = interned.try_emplace(
      text, Range::sized(table.strings.size(), text.size()));
  if (isNew)
    table.strings += text;
  return entry->second;
}

Text HoverTableWriter::text(StringRef markdown) {
  size_t first = table.pieces.size();
  while (!markdown.empty()) {
    // Lines about different values often differ only in the name at the start.
    StringRef piece =
        markdown.take_front(markdown.find(' ', markdown.find("\n%")));
    table.pieces.push_back({intern(piece), table.pieces.size() == first});
    markdown = markdown.drop_front(piece.size());
  }
  return piecesSince(first);
}

Text HoverTableWriter::expansion(AsmExpansionQuery query) {
  table.pieces.push_back(
      {{}, /*startsParagraph=*/true, table.expansions.size()});
  table.expansions.push_back(std::move(query));
  return piecesSince(table.pieces.size() - 1);
}

Text HoverTableWriter::join(Text first, Text second) {
  if (first.empty() || second.empty())
    return first.empty() ? second : first;
  auto copy = [&](Text each) {
    for (Offset index = each.pieces.begin; index < each.pieces.end; ++index)
      table.pieces.push_back(table.pieces[index]);
  };
  if (first.pieces.end == second.pieces.begin)
    return {{first.pieces.begin, second.pieces.end}};
  if (first.pieces.end != table.pieces.size())
    copy(first);
  copy(second);
  return piecesSince(table.pieces.size() - first.pieces.size() -
                     second.pieces.size());
}

Text HoverTableWriter::withInsertion(Text whole, Offset offset,
                                     StringRef markdown) {
  assert(whole.pieces.size() == 1 && "no line of a table starts with a value");
  Range all = table.pieces[whole.pieces.begin].text;
  size_t first = table.pieces.size();
  table.pieces.push_back({{all.begin, all.begin + offset}});
  table.pieces.push_back({intern(markdown), /*startsParagraph=*/false});
  table.pieces.push_back(
      {{all.begin + offset, all.end}, /*startsParagraph=*/false});
  return piecesSince(first);
}

void HoverTableWriter::addToken(Range trigger, Range highlight, Text text) {
  if (!trigger.empty())
    table.tokens.push_back(
        {trigger.shifted(-item), highlight.shifted(-item), text.pieces});
}

void HoverTableWriter::addOp(Range trigger, Text text) {
  table.ops.push_back({trigger.shifted(-item), {}, text.pieces});
}

void HoverTableWriter::addRepetition(Range trigger, Offset original) {
  table.repetitions.push_back({trigger.shifted(-item), original - item});
}

HoverTable HoverTableWriter::finish() && {
  std::ranges::sort(table.tokens, {}, &HoverTable::Entry::trigger);
  return std::move(table);
}

} // namespace llvmlsp
