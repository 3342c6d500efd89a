#include "Workspace/TranslationScope.h"

#include "Document/Links.h"

namespace llvmlsp {

TranslationScope moduleAt(const File &file, Offset offset) {
  const Document &document = file.document();
  const Node *node = document.nodeAt(offset);
  TranslationScope part;
  if (node)
    part.range = document.rangeOf(*node->scope->chunk);
  part.query.slice = Slice::whole(document.text(part.range));
  if (!node)
    return part;

  const Scope *scope = node->inner ? node->inner.get() : node->scope.get();
  if (scope->open && scope->open->item.opName() == "llvm.comdat")
    scope = scope->parent;
  bool isRoot =
      !scope->open || (scope->depth == 1 && scope->chunk->opCount == 1 &&
                       scope->open->item.opName() != "gpu.module");
  if (!isRoot) {
    Offset chunkBegin = part.range.begin;
    part.range = document.rangeOf(*scope);
    part.start = part.range.begin - chunkBegin;
    part.name = containerName(*scope).value_or("");
    part.query.focus = part.start + scope->open->item.head.begin;
  }
  return part;
}

std::optional<TranslationScope> functionScope(const File &file, Node &node) {
  std::optional<MappedSlice> mapped = file.sliceOf(node);
  if (!mapped)
    return std::nullopt;
  TranslationScope part = {node.range(), mapped->map.startOf(node),
                           node.item.symbolName().value_or("")};
  part.query.slice = std::move(mapped->slice);
  part.query.focus = part.start + node.item.head.begin;
  return part;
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
