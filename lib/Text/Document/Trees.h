// Syntax trees for parts of a document, in offsets into the document.
#pragma once

#include "Document/Document.h"
#include "Document/Runs.h"
#include "Syntax/OpSyntax.h"

namespace llvmlsp {

inline SyntaxTree treeOf(const Node &node) {
  bool isMlir = node.item.kind != Item::Foreign && !node.item.startsPart;
  return SyntaxTree(isMlir ? node.item.text : "", node.offset(),
                    isHuge(node.item) ? Fields::Skipped : Fields::Read);
}

/// Returns the tree of the node together with any neighbours with which it
/// shares values.
SyntaxTree treeAround(const Document &document, Node &node);

/// Visits the nodes that overlap or touch `range`.
void forEachNodeIn(const Document &document, Range range,
                   function_ref<void(Node &)> visit);

} // namespace llvmlsp
