#include "Editing/Navigation/Outline.h"

#include "Base/Limits.h"
#include "Log/DumpText.h"

namespace llvmlsp {

static Symbol containerOf(const Document &document, Node &node) {
  const Item &item = node.item;
  Offset offset = node.offset();
  Range range = {offset + item.code.begin, document.rangeOf(*node.inner).end};
  if (const Node *close = node.inner->close)
    range.end = close->offset() + close->item.code.end;
  Range name = item.names.empty() ? item.head : item.names.front();
  return {item.symbolName().value_or(""), item.opName().str(), &node,
          name.shifted(offset), range};
}

static Symbol dumpOf(const Document &document, Node &node) {
  Range line = node.item.code.shifted(node.offset());
  DumpHeader header = parseDumpHeader(node.item.code.in(node.item.text));
  return {(header.when == DumpHeader::Before ? "Before " : "After ") +
              header.pass,
          kDumpOpName.str(),
          &node,
          line,
          {line.begin, document.rangeOf(*node.scope->chunk).end}};
}

std::vector<OutlineEntry> Outliner::entriesOf(Node &node) {
  std::vector<OutlineEntry> entries;
  auto add = [&](Symbol symbol) {
    while (!ends.empty() && ends.back() < symbol.range.end)
      ends.pop_back();
    if (ends.size() >= limits::kNesting)
      return;
    ends.push_back(symbol.range.end);
    entries.push_back(
        {std::move(symbol), static_cast<unsigned>(ends.size() - 1)});
  };

  if (node.item.startsDump()) {
    add(dumpOf(document, node));
  } else if (node.item.kind == Item::Open) {
    add(containerOf(document, node));
  } else if (node.item.isDefinition) {
    for (Symbol &symbol : symbolsOf(node))
      add(std::move(symbol));
  } else if (node.item.kind == Item::Op) {
    SyntaxTree tree = treeOf(node);
    for (auto [index, op] : llvm::enumerate(tree.ops))
      if (op.symbol != SyntaxTree::kNone)
        add(symbolOf(node, tree, index));
  }
  return entries;
}

} // namespace llvmlsp
