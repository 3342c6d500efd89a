#include "Editing/Navigation/ControlFlow.h"

#include "Base/Printable.h"
#include "Document/Trees.h"
#include "Syntax/Blocks.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

namespace {

using Index = SyntaxTree::Index;

/// Returns the op's text without its attributes, types and regions.
std::string abridged(const SyntaxTree &tree, Index op) {
  constexpr size_t kLongest = 44;
  std::string text = tree.span(tree.ops[op].first, tree.ops[op].last + 1)
                         .before(":")
                         .before("{")
                         .before("loc")
                         .takeFront(kLongest)
                         .text();
  if (text.size() <= kLongest)
    return printable(text);
  size_t end = kLongest;
  while ((text[end] & 0xC0) == 0x80)
    --end;
  return printable(text.substr(0, end)) + "…";
}

std::vector<std::string> digestOf(const SyntaxTree &tree, ArrayRef<Index> ops) {
  constexpr size_t kFirstOps = 3;
  std::vector<std::string> lines;
  for (auto [index, op] : llvm::enumerate(ops))
    if (index < kFirstOps || index + 1 == ops.size() ||
        ops.size() == kFirstOps + 2)
      lines.push_back(abridged(tree, op));
    else if (index == kFirstOps)
      lines.push_back(llvm::formatv("… {0} more", ops.size() - kFirstOps - 1));
  return lines;
}

std::string labelOf(const SyntaxTree &tree, Index op, Index successor,
                    size_t position, size_t count) {
  StringRef name = tree.nameOf(op);
  if (tree[successor - 1].is(':'))
    return (tree[successor - 3].is('-') ? "-" : "") +
           tree[successor - 2].text.str();
  if (name.ends_with("cond_br"))
    return position == 0 ? "true" : "false";
  if (name.ends_with("invoke"))
    return position == 0 ? "normal" : "unwind";
  if (name.ends_with("switch") && position == 0)
    return "default";
  return count > 1 ? "#" + std::to_string(position) : "";
}

/// An edge to a block that a depth-first search is still inside closes a loop.
void findBackEdges(ControlFlow &graph) {
  std::vector<SmallVector<ControlFlow::Edge *, 2>> unfollowed(
      graph.blocks.size());
  for (ControlFlow::Edge &edge : llvm::reverse(graph.edges))
    unfollowed[edge.from].push_back(&edge);
  llvm::BitVector isSeen(graph.blocks.size()), isOpen(graph.blocks.size());
  for (SmallVector<uint32_t> path = {0}; !path.empty();) {
    uint32_t block = path.back();
    isSeen[block] = isOpen[block] = true;
    if (unfollowed[block].empty()) {
      isOpen[path.pop_back_val()] = false;
      continue;
    }
    ControlFlow::Edge &edge = *unfollowed[block].pop_back_val();
    edge.isBack = isOpen[edge.to];
    graph.blocks[edge.to].isLoopHeader |= edge.isBack;
    if (!isSeen[edge.to])
      path.push_back(edge.to);
  }
}

/// A loop is what reaches a back edge without passing its header.
void countLoops(ControlFlow &graph) {
  std::vector<SmallVector<const ControlFlow::Edge *, 2>> incoming(
      graph.blocks.size());
  for (const ControlFlow::Edge &edge : graph.edges)
    incoming[edge.to].push_back(&edge);
  for (auto [header, block] : llvm::enumerate(graph.blocks)) {
    if (!block.isLoopHeader)
      continue;
    llvm::BitVector isInside(graph.blocks.size());
    isInside.set(header);
    SmallVector<const ControlFlow::Edge *> pending;
    llvm::copy_if(incoming[header], std::back_inserter(pending),
                  std::mem_fn(&ControlFlow::Edge::isBack));
    while (!pending.empty())
      if (uint32_t from = pending.pop_back_val()->from; !isInside[from]) {
        isInside.set(from);
        llvm::append_range(pending, incoming[from]);
      }
    // With a second way in, that search runs out of the loop.
    if (header == 0 || !isInside[0])
      for (unsigned inside : isInside.set_bits())
        ++graph.blocks[inside].loopDepth;
  }
}

std::string dotString(StringRef text) {
  std::string result;
  for (char c : text)
    result += c == '\n'                       ? "\\l"
              : c == '&'                      ? "&amp;"
              : StringRef("\"\\").contains(c) ? std::string{'\\', c}
                                              : std::string{c};
  return '"' + result + '"';
}

} // namespace

std::optional<ControlFlow> controlFlowOf(const Node &node) {
  if (node.item.kind != Item::Op || !isFunctionOp(node.item.opName()))
    return std::nullopt;
  SyntaxTree tree = treeOf(node);
  if (tree.ops.front().regions.empty())
    return std::nullopt;
  std::vector<BlockSyntax> blocks =
      blocksOf(tree, tree.ops.front().regions.front());
  if (blocks.empty())
    return std::nullopt;

  ControlFlow graph = {node.item.symbolName().value_or("")};
  llvm::StringMap<uint32_t> byName;
  for (const auto &[label, ops] : blocks) {
    Range first = label ? label.range() : tree.rangeOf(tree.ops[ops.front()]);
    StringRef name = label ? label.front().text : "entry";
    byName.try_emplace(name, graph.blocks.size());
    graph.blocks.push_back(
        {name.str(),
         {first.begin,
          ops.empty() ? first.end : tree.rangeOf(tree.ops[ops.back()]).end},
         digestOf(tree, ops)});
  }
  for (auto [from, block] : llvm::enumerate(blocks))
    for (Index op : block.ops) {
      SmallVector<Syntax, 4> successors = OpSyntax(tree, op).successors();
      for (auto [position, successor] : llvm::enumerate(successors))
        if (auto to = byName.find(successor.front().text); to != byName.end())
          graph.edges.push_back({static_cast<uint32_t>(from), to->second,
                                 labelOf(tree, op, successor.begin, position,
                                         successors.size())});
    }
  findBackEdges(graph);
  countLoops(graph);
  return graph;
}

std::string toDot(const ControlFlow &graph, ArrayRef<Diagnostic> diagnostics) {
  std::string dot;
  llvm::raw_string_ostream out(dot);
  out << "digraph " << dotString(printable(graph.name))
      << " {\n  label = " << dotString("@" + printable(graph.name))
      << "\n  node [shape = box, fontname = monospace]\n";
  for (auto [index, block] : llvm::enumerate(graph.blocks)) {
    std::string label = block.name + (block.isLoopHeader ? " (loop)\n" : "\n");
    for (const std::string &op : block.ops)
      label += "  " + op + "\n";
    size_t plainSize = label.size();
    for (const auto &[finding, severity, pass] : diagnostics)
      if (severity <= Severity::Warning &&
          block.range.contains(finding.range.begin))
        label += ("[" + spellingOf(finding.code) + "]\n").str();
    out << "  b" << index << " [label = " << dotString(label)
        << (label.size() > plainSize ? ", color = red" : "")
        << (block.loopDepth > 0 ? ", style = filled, fillcolor = aliceblue"
                                : "")
        << "]\n";
  }
  for (const ControlFlow::Edge &edge : graph.edges)
    out << "  b" << edge.from << " -> b" << edge.to
        << " [label = " << dotString(printable(edge.label))
        << (edge.isBack ? ", style = dashed" : "") << "]\n";
  return dot + "}\n";
}

} // namespace llvmlsp
