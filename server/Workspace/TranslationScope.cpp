#include "Workspace/TranslationScope.h"

#include "Document/Links.h"
#include "Log/DumpText.h"

namespace llvmlsp {

TranslationScope moduleAt(const File &file, Offset offset) {
  const Document &document = file.document();
  Node *node = document.nodeAt(offset);
  TranslationScope part;
  if (node)
    part.range = document.rangeOf(*node->scope->chunk);
  std::string text = document.text(part.range);
  if (const Node *header = node ? node->scope->chunk->split : nullptr;
      header && header->item.startsDump()) {
    size_t irBegin = header->item.text.size();
    StringRef ir = irAtStartOf(StringRef(text).substr(irBegin));
    // A fragment lacks what it names, so it needs a slice.
    if (std::optional<TranslationScope> fragment =
            !startsModule(firstOpLine(ir)) && node->item.kind == Item::Op
                ? functionScope(file, *node)
                : std::nullopt)
      return std::move(*fragment);
    text.resize(irBegin + ir.size());
    part.range.end = part.range.begin + text.size();
  }
  part.query.slice = Slice::whole(std::move(text));
  if (!node || !part.range.contains(node->offset()))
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

std::vector<std::string> undefinedSymbols(const Document &document) {
  std::vector<std::string> names;
  for (const Node *node = document.firstNode(); node; node = node->next())
    for (const Use &use : node->uses)
      if (use.spelling().starts_with("@") && use.name().definers.empty())
        names.push_back(use.spelling().drop_front().str());
  return names;
}

Node *findSymbol(const Document &document, StringRef name) {
  for (Node *node = document.firstNode(); node; node = node->next())
    if (node->item.kind == Item::Op && node->item.symbolName() == name &&
        node->item.opName() != "llvm.comdat_selector")
      return node;
  return nullptr;
}

} // namespace llvmlsp
