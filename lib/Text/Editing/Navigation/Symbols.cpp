#include "Editing/Navigation/Symbols.h"

#include "Base/Limits.h"
#include "Document/Links.h"
#include "Syntax/QuotedString.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"

namespace llvmlsp {
namespace {

using Index = SyntaxTree::Index;
using Visit = function_ref<void(const Symbol &)>;

/// Names one symbol, or accepts some of all.
struct Filter {
  std::optional<StringRef> name;
  function_ref<bool(StringRef)> accepts = nullptr;

  bool operator()(StringRef other) const {
    return name ? other == *name : accepts(other);
  }
};

void visitRegion(Node &node, const SyntaxTree &tree, Index region,
                 Filter filter, Visit visit) {
  for (auto [index, op] : llvm::enumerate(tree.ops))
    if (op.region == region && op.symbol != SyntaxTree::kNone &&
        filter(unquotedName(tree[op.symbol].text)))
      visit(symbolOf(node, tree, index));
}

void visitScope(const Scope &scope, Filter filter, Visit visit) {
  auto visitName = [&](StringRef name, const Name &entry) {
    for (Node *definer : entry.definers)
      for (const Symbol &symbol : symbolsOf(*definer))
        if (symbol.name == name)
          return visit(symbol);
  };
  if (filter.name) {
    if (const Name *entry = scope.find(("@" + *filter.name).str()))
      visitName(*filter.name, *entry);
    return;
  }
  for (const auto &entry : scope.names)
    if (StringRef name = entry.getKey();
        name.consume_front("@") && filter(name))
      visitName(name, entry.getValue());
}

void visitMembers(const Symbol &table, Filter filter, Visit visit) {
  if (table.node->inner)
    return visitScope(*table.node->inner, filter, visit);
  SyntaxTree tree = treeOf(*table.node);
  for (Index region :
       tree.ops[tree.places[tree.at(table.nameRange.begin)].op].regions)
    visitRegion(*table.node, tree, region, filter, visit);
}

/// Whether it is the `@inner` of `@outer::@inner`.
bool isNested(const SyntaxTree &tree, Index token) {
  return tree[token - 1].is(':') && tree[token - 2].is(':') &&
         tree[token - 3].is(Token::Symbol);
}

/// The innermost table comes first.
void visitAt(Node &node, const SyntaxTree &tree, Index token, Filter filter,
             Visit visit) {
  if (isNested(tree, token)) {
    if (std::optional<Symbol> table = resolveSymbol(node, tree, token - 3))
      visitMembers(*table, filter, visit);
    return;
  }
  for (Index region = tree.places[token].region; region != 0;
       region = tree.ops[tree.regions[region].op].region)
    if (!tree.isFunction(tree.regions[region].op))
      visitRegion(node, tree, region, filter, visit);
  visitScope(*node.scope, filter, visit);
}

} // namespace

std::string Symbol::demangled() const {
  std::string result = llvm::demangle(name);
  return result == name ? "" : result;
}

Symbol symbolOf(Node &node, const SyntaxTree &tree, Index op) {
  const Token &name = tree[tree.ops[op].symbol];
  Range range = tree.rangeOf(tree.ops[op]);
  if (node.inner && node.inner->close)
    range.end = node.inner->close->offset() + node.inner->close->item.code.end;
  return {unquotedName(name.text), tree.nameOf(op).str(), &node, name.range(),
          range};
}

SmallVector<Symbol, 1> symbolsOf(Node &node) {
  const Item &item = node.item;
  std::optional<std::string> name = item.symbolName();
  if (!name)
    return {};
  // Most items are these, and they may be long.
  if (item.isDefinition)
    return {{*name, item.opName().str(), &node,
             item.names.front().shifted(node.offset()),
             item.code.shifted(node.offset())}};
  SmallVector<Symbol, 1> found;
  visitRegion(node, treeOf(node), 0,
              {std::nullopt, [](StringRef) { return true; }},
              [&](const Symbol &symbol) { found.push_back(symbol); });
  return found;
}

std::optional<Symbol> lookUpSymbol(Node &node, const SyntaxTree &tree,
                                   Index token, StringRef name) {
  // Each step of a path is one of recursion.
  unsigned steps = 0;
  for (Index step = token; isNested(tree, step); step -= 3)
    if (++steps > limits::kNesting)
      return std::nullopt;

  std::optional<Symbol> first;
  visitAt(node, tree, token, {name}, [&](const Symbol &symbol) {
    if (!first)
      first = symbol;
  });
  return first;
}

std::optional<Symbol> resolveSymbol(Node &node, const SyntaxTree &tree,
                                    Index token) {
  if (token == SyntaxTree::kNone)
    return std::nullopt;
  if (tree.places[token].role == TokenRole::SymbolName)
    return symbolOf(node, tree, tree.places[token].op);
  if (!tree[token].is(Token::Symbol))
    return std::nullopt;
  return lookUpSymbol(node, tree, token, unquotedName(tree[token].text));
}

void forEachSymbolAt(Node &node, const SyntaxTree &tree, Index token,
                     function_ref<bool(StringRef)> wanted, Visit visit) {
  visitAt(node, tree, token, {std::nullopt, wanted}, visit);
}

std::vector<Node *> nodesMentioning(ArrayRef<const Name *> names) {
  std::vector<std::pair<Offset, Node *>> nodes;
  for (const Name *name : names) {
    if (!name)
      continue;
    for (Node *definer : name->definers)
      nodes.emplace_back(definer->offset(), definer);
    for (const Use &use : name->uses)
      nodes.emplace_back(use.user->offset(), use.user);
  }
  llvm::sort(nodes);
  nodes.erase(llvm::unique(nodes), nodes.end());
  auto ordered = llvm::make_second_range(nodes);
  return {ordered.begin(), ordered.end()};
}

std::vector<Node *> nodesMentioning(const Symbol &symbol) {
  const Scope &scope = *symbol.node->scope;
  SmallVector<const Name *> names = {scope.find("@" + symbol.name)};
  // Others reach it through the name of its container or, if it is nested,
  // item.
  for (const std::optional<std::string> &table :
       {containerName(scope), symbol.node->item.symbolName()})
    if (table)
      names.push_back(scope.chunk->find("@" + *table + "::@" + symbol.name));
  std::vector<Node *> nodes = nodesMentioning(names);
  if (!llvm::is_contained(nodes, symbol.node))
    nodes.insert(std::ranges::lower_bound(nodes, symbol.node->offset(), {},
                                          &Node::offset),
                 symbol.node);
  return nodes;
}

void forEachMention(const Symbol &symbol, Node &node,
                    function_ref<void(const SyntaxTree &, Index)> visit) {
  SyntaxTree tree = treeOf(node);
  for (Index i = 0; i < tree.size(); ++i) {
    bool isName = tree[i].is(Token::Symbol) ||
                  tree.places[i].role == TokenRole::SymbolName;
    if (!isName || unquotedName(tree[i].text) != symbol.name)
      continue;
    if (std::optional<Symbol> found = resolveSymbol(node, tree, i);
        found && found->nameRange == symbol.nameRange)
      visit(tree, i);
  }
}

std::string spellSymbol(StringRef name) {
  Token token = Lexer(name).next();
  if (token.is(Token::Word) && token.text == name)
    return "@" + name.str();
  // MLIR reads any script as it is, though it prints escapes.
  bool needsEscapes = llvm::any_of(name, [](char c) {
    return c == '"' || c == '\\' || (llvm::isASCII(c) && !llvm::isPrint(c));
  });
  return "@" + (needsEscapes ? quote(name) : '"' + name.str() + '"');
}

} // namespace llvmlsp
