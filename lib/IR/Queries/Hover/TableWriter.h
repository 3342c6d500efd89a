#pragma once

#include "Messages/Hover.h"

#include "llvm/ADT/StringMap.h"

namespace llvmlsp {

/// Fills a `HoverTable`. It takes offsets into the slice.
class HoverTableWriter {
public:
  /// `item` is where the table's item starts.
  explicit HoverTableWriter(Offset item) : item(item) {}

  /// Paragraphs of Markdown, which any number of entries may share.
  struct Text {
    Range pieces = {};
    bool empty() const { return pieces.empty(); }
  };

  Text text(StringRef markdown);
  Text expansion(AsmExpansionQuery query);
  Text join(Text first, Text second);
  /// `whole` must be a table, and `offset` counts from its start.
  Text withInsertion(Text whole, Offset offset, StringRef markdown);

  /// Tokens may be added in any order.
  void addToken(Range trigger, Range highlight, Text text);
  /// Ops must be added in order.
  void addOp(Range trigger, Text text);
  void addRepetition(Range trigger, Offset original);
  void noteUseOfTool() { table.dependsOnTool = true; }

  HoverTable finish() &&;

private:
  Range intern(StringRef text);
  Text piecesSince(size_t first) const {
    return {Range::sized(first, table.pieces.size() - first)};
  }

  Offset item;
  HoverTable table;
  llvm::StringMap<Range> interned;
};

} // namespace llvmlsp
