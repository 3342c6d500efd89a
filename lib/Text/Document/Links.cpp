#include "Document/Links.h"

namespace llvmlsp {
namespace {

bool isAliasName(StringRef name) {
  return name.starts_with("#") || name.starts_with("!");
}

NameTable &tableFor(const Node &node, StringRef name) {
  bool isLocal =
      name == kValuesName || (name.starts_with("@") && !name.contains("::@"));
  return isLocal ? node.scope->names : node.scope->chunk->names;
}

/// Nearly every name is written canonically, and so needs no copy in `storage`.
StringRef canonicalNameAt(const Item &item, Range range, std::string &storage) {
  StringRef spelling = range.in(item.text);
  return isCanonicalName(spelling)
             ? spelling
             : StringRef(storage = canonicalName(spelling));
}

void forEachDefinition(const Node &node, function_ref<void(StringRef)> visit) {
  const Item &item = node.item;
  // A stray brace would break any slice that included it.
  if (isStrayBrace(node))
    return;
  if (item.kind == Item::Resources)
    visit(kResourcesName);
  if (item.definesValues)
    visit(kValuesName);

  std::string storage;
  for (Range range : item.names) {
    StringRef name = canonicalNameAt(item, range, storage);
    visit(name);
    if (item.kind != Item::Alias)
      if (std::optional<std::string> outer = containerName(*node.scope))
        visit("@" + *outer + "::" + name.str());
  }
}

void countItem(const Node &node, int change) {
  Scope &chunk = *node.scope->chunk;
  chunk.openBraces += change * node.item.openBraces;
  chunk.itemsThatLookUnbalanced += node.item.looksUnbalanced ? change : 0;
  if (node.item.kind != Item::Op && node.item.kind != Item::Open)
    return;
  node.scope->opCount += change;
  if (node.item.opName().starts_with("llvm."))
    node.scope->llvmOpCount += change;
}

void dropIfUnused(NameTable &table, StringRef spelling) {
  auto entry = table.find(spelling);
  if (entry != table.end() && entry->second.definers.empty() &&
      entry->second.uses.empty())
    table.erase(entry);
}

bool comesBefore(const Node *a, const Node *b) {
  return a->offset() < b->offset();
}

/// For a chunk with a `}` too many, returns whether the layout shows that the
/// container continues after `close`, which `rest` follows.
bool closesTooEarly(const Node &open, const Node &close,
                    ArrayRef<Node *> rest) {
  // The second brace of `}}` has no indentation to go by.
  if (endsLine(open.item) && !endsLine(close.previous()->item))
    return true;
  auto isOp = [](const Node *node) { return node->item.kind == Item::Op; };
  if (rest.empty() || (!isOp(rest[0]) && rest[0]->item.kind != Item::Open) ||
      rest[0]->item.indent != open.next()->item.indent)
    return false;
  if (rest[0]->item.indent > open.item.indent)
    return true;
  // Where nothing is indented, ops stay in a module that a later brace can end.
  rest = rest.drop_while(isOp);
  return !open.scope->open && isModule(open.item) && !rest.empty() &&
         rest[0]->item.kind == Item::Close;
}

void assignChunkScopes(ArrayRef<Node *> nodes) {
  int unclosed = 0, openBraces = 0;
  for (const Node *node : nodes) {
    unclosed +=
        (node->item.kind == Item::Open) - (node->item.kind == Item::Close);
    openBraces += node->item.openBraces;
  }

  auto chunk = llvm::makeIntrusiveRefCnt<Scope>();
  Scope *scope = chunk.get();
  while (!nodes.empty()) {
    Node *node = nodes.consume_front();
    const Item &item = node->item;
    node->inner = nullptr;
    if (item.kind == Item::Split)
      chunk->split = node;
    if (item.kind == Item::Close) {
      for (; unclosed > 0 && scope->depth > 1 &&
             scope->open->item.indent > item.indent;
           --unclosed)
        scope = scope->parent;
      if (!scope->open ||
          (unclosed < 0 &&
           (scope->open->item.indent != item.indent ||
            (openBraces < 0 && closesTooEarly(*scope->open, *node, nodes))))) {
        ++unclosed;
      } else {
        scope->close = node;
        node->inner = scope;
        scope = scope->parent;
      }
    }
    node->scope = scope;
    if (item.kind == Item::Open) {
      node->inner = llvm::makeIntrusiveRefCnt<Scope>();
      node->inner->parent = scope;
      node->inner->chunk = chunk.get();
      node->inner->open = node;
      node->inner->depth = scope->depth + 1;
      scope = node->inner.get();
    }
  }
}

} // namespace

bool sharesValues(const Node &node) {
  return node.item.kind == Item::Op && !node.item.isDefinition &&
         node.item.mentionsValues;
}

void link(Node &node) {
  const Item &item = node.item;
  countItem(node, +1);
  forEachDefinition(node, [&](StringRef name) {
    auto &definers = tableFor(node, name)[name].definers;
    auto *place = llvm::lower_bound(definers, &node, comesBefore);
    if (place == definers.end() || *place != &node)
      definers.insert(place, &node);
  });

  // The vector is reserved once, because the lists of uses point into it.
  node.uses.reserve(item.uses.size() + (item.kind == Item::Op) +
                    item.usesResources);
  auto use = [&](StringRef name, bool inDeclaration) {
    Use &added = node.uses.emplace_back();
    added.user = &node;
    added.table = &tableFor(node, name);
    added.entry = &*added.table->try_emplace(name).first;
    added.inDeclaration = inDeclaration;
    added.entry->second.uses.push_back(added);
  };
  // A declaration is cut off from the symbols that it names; see Stubs.h.
  bool isWhole = item.kind == Item::Op && !item.hasElidedParts();
  std::string storage;
  for (const Mention &mention : item.uses) {
    StringRef name = canonicalNameAt(item, mention.range, storage);
    use(name, isAliasName(name) ? mention.inDeclaration : isWhole);
  }
  if (item.kind == Item::Op)
    use(kValuesName, sharesValues(node));
  if (item.usesResources)
    use(kResourcesName, isWhole);
}

void unlink(Node &node) {
  countItem(node, -1);
  for (Use &use : node.uses) {
    use.entry->second.uses.remove(use);
    dropIfUnused(*use.table, use.spelling());
  }
  node.uses = {};
  forEachDefinition(node, [&](StringRef name) {
    NameTable &table = tableFor(node, name);
    auto &definers = table[name].definers;
    // Search from the back, since a whole chunk is unlinked in that order.
    auto found = std::find(definers.rbegin(), definers.rend(), &node);
    if (found != definers.rend())
      definers.erase(std::prev(found.base()));
    dropIfUnused(table, name);
  });
}

void assignScopes(ArrayRef<Node *> nodes) {
  while (!nodes.empty()) {
    size_t size = 1 + nodes.drop_front()
                          .take_until([](const Node *node) {
                            return node->item.kind == Item::Split;
                          })
                          .size();
    assignChunkScopes(nodes.take_front(size));
    nodes = nodes.drop_front(size);
  }
}

bool isStrayBrace(const Node &node) {
  return node.item.kind == Item::Close && !node.inner;
}

bool isModule(const Item &item) {
  return item.opName() == "module" || item.opName() == "builtin.module";
}

bool endsLine(const Item &item) {
  return !item.lineStarts.empty() && item.lineStarts.back() == item.text.size();
}

std::optional<std::string> containerName(const Scope &scope) {
  for (const Node *end : {scope.open, scope.close})
    if (end && !end->item.names.empty())
      return end->item.symbolName();
  return std::nullopt;
}

SmallVector<Node *, 2> resolve(const Use &use) {
  ArrayRef<Node *> definers = use.name().definers;
  if (definers.empty())
    return {};
  if (isAliasName(use.spelling())) {
    // Only an op's trailing location may refer forward.
    Node *first = definers.front();
    if (use.user->item.kind == Item::Alias && !comesBefore(first, use.user))
      return {};
    return {first};
  }

  // A second definition is an error of its own and should not spread.
  SmallVector<Node *, 2> found;
  bool isDefined = false;
  for (Node *node : definers) {
    bool isCertain = node->item.isDefinition || node->item.kind == Item::Open;
    if (!isCertain || !std::exchange(isDefined, true))
      found.push_back(node);
  }
  return found;
}

void forEachNameOf(const Node &node, function_ref<void(const Name &)> visit) {
  forEachDefinition(node, [&](StringRef spelling) {
    const NameTable &table = tableFor(node, spelling);
    if (auto name = table.find(spelling); name != table.end())
      visit(name->second);
  });
}

bool needsQuarantinedAlias(const Use &use) {
  ArrayRef<Node *> definers = use.name().definers;
  if (definers.empty() || !definers.front()->isQuarantined ||
      !isAliasName(use.spelling()))
    return false;
  // A second definition of an alias does not need the first to be sound.
  return !llvm::is_contained(definers, use.user) && !resolve(use).empty();
}

SmallVector<Node *, 2> unitOf(Node &node) {
  if (node.inner && node.inner->close)
    return {node.inner->open, node.inner->close};

  const Name *values = node.scope->find(kValuesName);
  if (!sharesValues(node) || !values || values->definers.empty())
    return {&node};
  SmallVector<Node *, 2> unit;
  for (const Use &use : values->uses)
    if (sharesValues(*use.user))
      unit.push_back(use.user);
  llvm::sort(unit, comesBefore);
  return unit;
}

} // namespace llvmlsp
