#include "Editing/Navigation/References.h"

#include "Editing/Navigation/CheckNames.h"
#include "Editing/Navigation/Cursor.h"
#include "Syntax/Locals.h"

namespace llvmlsp {
namespace {

using Index = SyntaxTree::Index;

std::vector<Occurrence> localOccurrences(const SyntaxTree &tree, Index token) {
  Locals locals(tree, tree[token].text);
  const Locals::Definition *definition = locals.resolve(token);
  std::vector<Occurrence> found;
  for (Index i = 0; i < tree.size(); ++i)
    if (tree[i].text == tree[token].text && locals.resolve(i) == definition)
      found.push_back({tree[i].range(), definition && definition->token == i});
  return found;
}

std::vector<Occurrence> aliasOccurrences(StringRef name, const Node &node) {
  std::vector<Occurrence> found;
  SyntaxTree tree = treeOf(node);
  for (Index i = 0; i < tree.size(); ++i)
    if (tree[i].text == name && tree.isAlias(i))
      found.push_back(
          {tree[i].range(), i == 0 && node.item.kind == Item::Alias});
  return found;
}

std::vector<Occurrence> symbolOccurrences(const Symbol &symbol, Node &node) {
  std::vector<Occurrence> found;
  forEachMention(symbol, node, [&](const SyntaxTree &tree, Index i) {
    found.push_back({tree[i].range(), tree[i].range() == symbol.nameRange});
  });
  return found;
}

OccurrenceSearch searchAmong(const Document &document,
                             std::vector<Occurrence> all) {
  std::vector<Node *> nodes;
  nodes.reserve(all.size());
  for (const Occurrence &each : all)
    nodes.push_back(document.nodeAt(each.range.begin));
  nodes.erase(llvm::unique(nodes), nodes.end());
  return {std::move(nodes), [all = std::move(all)](Node &node) {
            auto firstFrom = [&](Offset offset) {
              return std::ranges::lower_bound(all, Range{offset, offset}, {},
                                              &Occurrence::range);
            };
            return std::vector(firstFrom(node.offset()),
                               firstFrom(node.range().end));
          }};
}

/// Most symbols are named in a function that holds no symbol table. The name
/// tables resolve those without a tree of the function.
std::optional<Symbol> findPlainSymbol(const Node &node, Offset offset) {
  StringRef text = node.item.text;
  std::optional<Token> token = tokenAt(text, offset - node.offset());
  if (!token || !token->is(Token::Symbol) ||
      !node.item.body.contains(token->offset) ||
      text.take_front(token->offset).rtrim().ends_with(":") ||
      text.contains("module"))
    return std::nullopt;
  const Name *name = node.scope->find(canonicalName(token->text));
  if (!name || name->definers.empty() ||
      !name->definers.front()->item.isDefinition)
    return std::nullopt;
  return symbolsOf(*name->definers.front()).front();
}

} // namespace

Node *findAlias(const Node &user, StringRef name) {
  const Name *entry = user.scope->chunk->find(name);
  return entry && !entry->definers.empty() ? entry->definers.front() : nullptr;
}

std::optional<Range> findDefinition(const Document &document, Offset offset) {
  if (const Node *node = document.nodeAt(offset)) {
    if (std::optional<Symbol> symbol = findPlainSymbol(*node, offset))
      return symbol->nameRange;
    if (std::optional<Range> result =
            findResultAbove(node->item, offset - node->offset()))
      return result->shifted(node->offset());
  }
  Cursor cursor(document, offset);
  if (cursor.isOnLocal()) {
    Locals locals(cursor.tree, cursor.token().text);
    if (const Locals::Definition *definition = locals.resolve(cursor.index))
      return cursor.tree[definition->token].range();
  } else if (cursor.isOnAlias()) {
    if (const Node *alias = findAlias(*cursor.node, cursor.token().text))
      return alias->item.head.shifted(alias->offset());
  } else if (std::optional<Symbol> symbol = cursor.symbol()) {
    return symbol->nameRange;
  }
  return std::nullopt;
}

OccurrenceSearch planSearch(const Document &document, Offset offset) {
  if (std::optional<CheckVariable> found = findCheckVariable(document, offset))
    return searchAmong(document, std::move(found->occurrences));
  Cursor cursor(document, offset);
  if (cursor.isOnLocal())
    return {{cursor.node},
            [found = localOccurrences(cursor.tree, cursor.index)](Node &) {
              return found;
            }};
  if (StringRef name = cursor.token().text; cursor.isOnAlias())
    return {nodesMentioning(cursor.node->scope->chunk->find(name)),
            std::bind_front(aliasOccurrences, name.str())};
  cursor.moveFromOpToSymbol();
  if (std::optional<Symbol> symbol = cursor.symbol())
    return {nodesMentioning(*symbol),
            std::bind_front(symbolOccurrences, *symbol)};
  return {};
}

std::vector<Occurrence> findOccurrences(const Document &document,
                                        Offset offset) {
  OccurrenceSearch search = planSearch(document, offset);
  std::vector<Occurrence> found;
  for (Node *node : search.nodes)
    llvm::append_range(found, search.findIn(*node));
  return found;
}

} // namespace llvmlsp
