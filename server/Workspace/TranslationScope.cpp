#include "Workspace/TranslationScope.h"

#include "Document/Links.h"
#include "Document/Parts.h"
#include "Log/DumpText.h"
#include "Syntax/SyntaxTree.h"
#include "Workspace/CursorParts.h"

namespace llvmlsp {

/// Whether the scope is a module that the translation of its parent leaves out.
static bool isNestedModule(const Scope &scope) {
  if (!scope.open || scope.open->item.opName() == "llvm.comdat")
    return false;
  return scope.depth > 1 || scope.chunk->opCount > 1 ||
         scope.open->item.opName() == "gpu.module";
}

/// Returns the symbols that the document uses but does not define.
static std::vector<std::string> undefinedSymbols(const Document &document) {
  std::vector<std::string> names;
  for (const Node *node = document.firstNode(); node; node = node->next())
    for (const Use &use : node->uses)
      if (use.spelling().starts_with("@") && use.name().definers.empty())
        names.push_back(use.spelling().drop_front().str());
  return names;
}

TranslateQuery &TranslationScope::complete(const File &file,
                                           const Output &output) {
  query.settings = file.settingsForLowering(range.begin);
  query.fileName = file.name;
  query.output = output;
  return query;
}

std::optional<TranslationScope> wholeFile(const File &file) {
  const Document &document = file.document();
  if (!document.hasParts())
    return wholePart(file, document.withoutForeign({0, document.size()}));
  std::vector<TestPart> parts = partsWithCode(document);
  return parts.size() == 1 ? wholePart(file, parts.front().range)
                           : std::nullopt;
}

std::optional<TranslationScope> wholePart(const File &file, Range range) {
  const Document &document = file.document();
  if (document.isTooLarge() ||
      llvm::any_of(document.nodesIn(range),
                   [&](const Node *node) { return file.isFatal(*node); }))
    return std::nullopt;
  TranslationScope whole = {range};
  whole.query.slice = Slice::whole(document.text(range));
  for (Range chunk : document.chunks())
    if (range.contains(chunk))
      whole.query.chunks.push_back(chunk.shifted(-range.begin));
  if (file.configuration().isExcerpt)
    whole.query.slice.quarantined = undefinedSymbols(document);
  return whole;
}

TranslationScope moduleAt(const File &file, Offset offset) {
  const Document &document = file.document();
  Node *node = document.nodeAt(offset);
  bool endsChunk = isAboveMarker(node, offset);
  if (endsChunk)
    node = node->previous();
  TranslationScope part;
  if (node)
    part.range = document.mlirOf(*node->scope->chunk);
  std::string text = document.text(part.range);
  if (const Node *header = node ? node->scope->chunk->split : nullptr;
      header && header->item.startsDump()) {
    size_t irBegin = header->item.text.size();
    StringRef ir = irAtStartOf(StringRef(text).substr(irBegin));
    // A fragment lacks the symbols that it names, so it needs a slice that
    // declares them.
    if (std::optional<TranslationScope> fragment =
            !startsModule(firstOpLine(ir)) && node->item.kind == Item::Op
                ? functionScope(file, *node)
                : std::nullopt)
      return std::move(*fragment);
    text.resize(irBegin + ir.size());
    part.range.end = part.range.begin + text.size();
  }
  part.query.slice = Slice::whole(std::move(text));
  if (!node || endsChunk || !part.range.contains(node->offset()))
    return part;

  const Scope *scope = node->inner ? node->inner.get() : node->scope.get();
  if (scope->open && scope->open->item.opName() == "llvm.comdat")
    scope = scope->parent;
  if (isNestedModule(*scope)) {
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
  part.query.symbol = part.name;
  return part;
}

bool holdsFatalItem(const File &file, Range range) {
  Node *node = file.document().nodeAt(range.begin);
  for (Offset at = range.begin; node && at < range.end; node = node->next()) {
    if (node->item.tooDeep || file.isFatal(*node) ||
        file.crashesTranslator(*node))
      return true;
    at += node->item.text.size();
  }
  return false;
}

std::vector<ModuleExtent> modulesIn(const Document &document, Range range) {
  std::vector<ModuleExtent> parts;
  const Scope *chunk = nullptr;
  Offset offset = range.begin;
  for (const Node *node = document.nodeAt(offset); node && offset < range.end;
       offset += node->item.text.size(), node = node->next()) {
    const Scope *innermost =
        node->inner ? node->inner.get() : node->scope.get();
    if (node->item.kind == Item::Open && isNestedModule(*innermost)) {
      std::optional<std::string> name = containerName(*innermost);
      parts.push_back({document.rangeOf(*innermost),
                       offset + node->item.head.begin,
                       node->item.opName().str() + (name ? " @" + *name : "")});
    } else if (node->item.kind == Item::Op && innermost->chunk != chunk &&
               !isNestedModule(*innermost)) {
      chunk = innermost->chunk;
      parts.push_back(
          {document.mlirOf(*chunk), offset + node->item.head.begin});
    }
  }
  std::ranges::stable_sort(parts, {}, [](const ModuleExtent &part) {
    return std::pair(part.range.begin, ~part.range.end);
  });
  return parts;
}

Node *containerAt(const Document &document, Offset offset) {
  Node *node = document.nodeAt(offset);
  if (!node)
    return nullptr;
  if (const Scope *scope = node->inner ? node->inner.get() : node->scope.get();
      scope->open)
    return scope->open;
  const Scope *chunk = chunkAtCursor(document, offset);
  if (chunk->opCount == 1)
    for (Node *each = chunk->split ? chunk->split : document.firstNode();
         each && each->scope->chunk == chunk; each = each->next())
      if (each->item.kind == Item::Open)
        return each;
  return nullptr;
}

Node *findSymbol(const Document &document, StringRef name) {
  for (Node *node = document.firstNode(); node; node = node->next())
    if (node->item.kind == Item::Op && node->item.symbolName() == name &&
        node->item.opName() != "llvm.comdat_selector")
      return node;
  return nullptr;
}

/// Returns an offset in the op or the block argument that is meant at `offset`,
/// unless there is neither. In the indentation, the op of that line is meant.
static std::optional<Offset> opMeantAt(const Document &document,
                                       const Node &node, Offset offset) {
  SyntaxTree tree(node.item.text, node.offset());
  SyntaxTree::Index token = tree.at(offset);
  if (token >= tree.size()) {
    Range line = document.lineRange(document.lineAt(offset));
    auto next =
        std::ranges::lower_bound(tree.tokens, offset, {}, &Token::offset);
    token = next - tree.tokens.begin();
    if (token == tree.size() || next->offset > line.end)
      --token;
    if (token >= tree.size() || !line.touches(tree[token].offset))
      return std::nullopt;
  }
  SyntaxTree::Index op = tree.places[token].op;
  if (op != SyntaxTree::kNone && tree.isFunction(op))
    return std::nullopt;
  // An op's header may define its region's arguments.
  if (tree[token].is(Token::Value) &&
      (op == SyntaxTree::kNone || tree.ops[op].regions.empty() ||
       tree[token].offset < tree.regions[tree.ops[op].regions[0]].range.begin))
    return tree[token].offset;
  if (op == SyntaxTree::kNone)
    return std::nullopt;
  return tree[tree.ops[op].first].offset;
}

LlvmPassesQuery passesQuery(const File &file, const Node &node,
                            TranslationScope &module, unsigned level,
                            std::optional<Offset> offset) {
  LlvmPassesQuery query = {
      module.completeWithSources(file, {.optLevel = level})};
  query.source.symbol = node.item.symbolName().value_or("");
  if (std::optional<Offset> op =
          offset ? opMeantAt(file.document(), node, *offset) : std::nullopt)
    query.op = *op - module.range.begin + module.start;
  return query;
}

} // namespace llvmlsp
