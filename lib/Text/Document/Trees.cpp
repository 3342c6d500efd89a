#include "Document/Trees.h"

#include "Document/Links.h"

namespace llvmlsp {

SyntaxTree treeAround(const Document &document, Node &node) {
  if (node.item.kind != Item::Op || node.item.isDefinition)
    return treeOf(node);
  SmallVector<Node *, 2> unit = unitOf(node);
  Range range = {unit.front()->offset(), unit.back()->range().end};
  return SyntaxTree(document.text(range), range.begin);
}

void forEachNodeIn(const Document &document, Range range,
                   function_ref<void(Node &)> visit) {
  for (Node *node = document.nodeAt(range.begin);
       node && node->offset() <= range.end; node = node->next())
    visit(*node);
}

} // namespace llvmlsp
