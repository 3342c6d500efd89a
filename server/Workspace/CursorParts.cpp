#include "Workspace/CursorParts.h"

#include "Syntax/Lexer.h"

namespace llvmlsp {

static Offset markerLineOf(const Node &split) {
  return split.offset() + lineStartAt(split.item.text, split.item.code.begin);
}

bool isAboveMarker(const Node *node, Offset offset) {
  return node && node->item.kind == Item::Split && node->previous() &&
         offset < markerLineOf(*node);
}

static const Node *nodeAtCursor(const Document &document, Offset offset) {
  const Node *node = document.nodeAt(offset);
  return isAboveMarker(node, offset) ? node->previous() : node;
}

const Scope *chunkAtCursor(const Document &document, Offset offset) {
  const Node *node = nodeAtCursor(document, offset);
  return node ? node->scope->chunk : nullptr;
}

Range betweenMarkers(const Document &document, Range range) {
  auto moved = [&](Offset offset) {
    const Node *node = document.nodeAt(offset);
    return isAboveMarker(node, offset) ? markerLineOf(*node) : offset;
  };
  return {moved(range.begin), moved(range.end)};
}

const Node *nearestFunction(const Document &document, Offset offset) {
  const Node *start = nodeAtCursor(document, offset);
  if (!start)
    return nullptr;
  std::array steps = {&Node::next, &Node::previous};
  if (start->item.kind == Item::Close)
    std::ranges::reverse(steps);
  const Node *anyOp = nullptr;
  for (auto step : steps)
    for (const Node *node = start;
         node && node->scope->chunk == start->scope->chunk;
         node = (node->*step)()) {
      if (node->item.kind != Item::Op)
        continue;
      if (!node->item.body.empty() && node->item.opName().ends_with("func"))
        return node;
      anyOp = anyOp ? anyOp : node;
    }
  return anyOp;
}

} // namespace llvmlsp
