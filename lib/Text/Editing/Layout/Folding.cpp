#include "Editing/Layout/Folding.h"

#include "Document/Trees.h"

#include "llvm/Support/xxhash.h"

namespace llvmlsp {
namespace {

using Index = SyntaxTree::Index;

void add(std::vector<Fold> &folds, Fold fold) {
  if (fold.firstLine < fold.lastLine)
    folds.push_back(fold);
}

uint32_t lineIn(const Item &item, Offset offset) {
  return llvm::upper_bound(item.lineStarts, offset) - item.lineStarts.begin();
}

void foldCode(const Item &item, std::vector<Fold> &folds) {
  SyntaxTree tree(item.text, 0, Fields::Skipped);
  auto lineOf = [&](Index token) { return lineIn(item, tree[token].offset); };
  for (Index i = 0; i < tree.size(); ++i) {
    Index last = tree.places[i].last;
    if (last == SyntaxTree::kNone)
      continue;
    // The closer's line stays in sight: it may go on, as in `} else {`.
    bool keepsLast = tree.places[last].isCloser &&
                     tree.places[last].bracket == i && tree[last].startsLine;
    add(folds, {lineOf(i), lineOf(last) - keepsLast});
  }

  for (auto [index, region] : llvm::enumerate(tree.regions)) {
    Index end = tree.before(region.range.end);
    if (end != SyntaxTree::kNone && tree.places[end].region != index)
      --end;
    for (Index label : llvm::reverse(region.labels))
      add(folds, {lineOf(label), lineOf(std::exchange(end, label - 1))});
  }
}

void foldComments(const Item &item, std::vector<Fold> &folds) {
  Lexer lexer(item.text);
  std::optional<Fold> run;
  for (Token token = lexer.next(); !token.is(Token::End);
       token = lexer.next()) {
    if (!token.is(Token::Comment) || !token.startsLine || token.isSplitMarker())
      continue;
    uint32_t line = lineIn(item, token.offset);
    if (run && run->lastLine + 1 < line)
      add(folds, *std::exchange(run, std::nullopt));
    run = {run ? run->firstLine : line, line, /*isComment=*/true};
  }
  if (run)
    add(folds, *run);
}

std::vector<Fold> foldsOf(const Item &item) {
  std::vector<Fold> folds;
  if (item.hasComments)
    foldComments(item, folds);
  foldCode(item, folds);
  return folds;
}

/// What starts in `node` and spans several items.
void foldAcrossItems(const Document &document, const Node &node,
                     std::vector<Fold> &folds) {
  auto lineOf = [&](const Node &in, Offset offset) {
    return document.lineAt(in.offset() + offset);
  };
  auto isAlias = [](const Node *other) {
    return other && other->item.kind == Item::Alias;
  };
  if (isAlias(&node) && !isAlias(node.previous())) {
    const Node *last = &node;
    while (isAlias(last->next()))
      last = last->next();
    add(folds, {lineOf(node, node.item.code.begin),
                lineOf(*last, last->item.code.end)});
  } else if (node.item.kind == Item::Open) {
    const Node *close = node.inner->close;
    add(folds,
        {lineOf(node, node.item.code.end),
         close ? std::max(lineOf(*close, close->item.code.begin), 1U) - 1
               : document.lineAt(document.rangeOf(*node.inner).end - 1)});
  }
}

} // namespace

ArrayRef<Fold> Folder::foldsWithin(const Item &item) {
  if (item.kind == Item::Foreign || lineIn(item, item.text.size() - 1) == 0)
    return {};
  // DenseMap keeps the two largest keys for itself.
  auto [entry, isNew] =
      remembered.try_emplace(llvm::xxh3_64bits(item.text) >> 1);
  if (isNew) {
    auto known = earlier.find(entry->first);
    entry->second =
        known == earlier.end() ? foldsOf(item) : std::move(known->second);
  }
  return entry->second;
}

std::vector<Fold> Folder::foldsFrom(const Document &document,
                                    const Node &node) {
  std::vector<Fold> folds;
  foldAcrossItems(document, node, folds);
  uint32_t line = document.lineAt(node.offset());
  for (Fold fold : foldsWithin(node.item))
    folds.push_back(
        {line + fold.firstLine, line + fold.lastLine, fold.isComment});
  std::ranges::stable_sort(folds, {}, &Fold::firstLine);
  if (!node.next())
    earlier = std::exchange(remembered, decltype(remembered)());
  return folds;
}

} // namespace llvmlsp
