#include "server/Workspace/Extent.h"

#include "lib/Source/Links.h"

namespace llvmlsp {

Extent moduleAt(const File &file, Offset offset) {
  const Document &document = file.document();
  const Node *node = document.nodeAt(offset);
  Extent extent;
  if (node)
    extent.range = document.rangeOf(*node->scope->chunk);
  extent.query.slice = Slice::whole(document.text(extent.range));
  if (!node)
    return extent;

  const Scope *scope = node->inner ? node->inner.get() : node->scope.get();
  if (scope->open && scope->open->item.opName() == "llvm.comdat")
    scope = scope->parent;
  bool isRoot =
      !scope->open || (scope->depth == 1 && scope->chunk->opCount == 1 &&
                       scope->open->item.opName() != "gpu.module");
  if (!isRoot) {
    Offset chunkBegin = extent.range.begin;
    extent.range = document.rangeOf(*scope);
    extent.start = extent.range.begin - chunkBegin;
    extent.name = containerName(*scope).value_or("");
    extent.query.focus = extent.start + scope->open->item.head.begin;
  }
  return extent;
}

std::optional<Extent> functionExtent(const File &file, Node &node) {
  std::optional<MappedSlice> mapped = file.sliceOf(node);
  if (!mapped)
    return std::nullopt;
  Extent extent = {node.range(), mapped->map.startOf(node),
                   node.item.symbolName().value_or("")};
  extent.query.slice = std::move(mapped->slice);
  extent.query.focus = extent.start + node.item.head.begin;
  return extent;
}

Budget budgetFor(const TranslateQuery &query) {
  constexpr size_t kCompileCost = 20;
  size_t bytes = query.slice.text.size();
  Budget budget = Budget::forSlice(bytes);
  if (query.output.isAssembly || query.output.optLevel)
    budget.milliseconds = Budget::forSlice(bytes * kCompileCost).milliseconds;
  return budget;
}

Translated orRefusal(Outcome<Translated> outcome) {
  if (const auto *death = std::get_if<Death>(&outcome))
    return {.error = TranslateError{describe(*death)}};
  return std::move(std::get<Translated>(outcome));
}

Node *findSymbol(const Document &document, StringRef name) {
  for (Node *node = document.firstNode(); node; node = node->next())
    if (node->item.kind == Item::Op && node->item.symbolName() == name &&
        node->item.opName() != "llvm.comdat_selector")
      return node;
  return nullptr;
}

} // namespace llvmlsp
