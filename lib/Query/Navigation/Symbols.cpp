#include "lib/Query/Navigation/Symbols.h"

#include "lib/Source/Limits.h"
#include "lib/Source/Links.h"
#include "lib/Source/QuotedString.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"

namespace llvmlsp {
namespace {

using Index = Sketch::Index;
using Visit = function_ref<void(const Symbol &)>;

/// Names one symbol, or accepts some of all.
struct Filter {
  std::optional<StringRef> name;
  function_ref<bool(StringRef)> accepts = nullptr;

  bool operator()(StringRef other) const {
    return name ? other == *name : accepts(other);
  }
};

void visitRegion(Node &node, const Sketch &sketch, Index region, Filter filter,
                 Visit visit) {
  for (auto [index, op] : llvm::enumerate(sketch.ops))
    if (op.region == region && op.symbol != Sketch::kNone &&
        filter(unquotedName(sketch[op.symbol].text)))
      visit(symbolOf(node, sketch, index));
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
  Sketch sketch(*table.node);
  for (Index region :
       sketch.ops[sketch.places[sketch.at(table.nameRange.begin)].op].regions)
    visitRegion(*table.node, sketch, region, filter, visit);
}

/// Whether it is the `@inner` of `@outer::@inner`.
bool isNested(const Sketch &sketch, Index token) {
  return sketch[token - 1].is(':') && sketch[token - 2].is(':') &&
         sketch[token - 3].is(Token::Symbol);
}

/// The innermost table comes first.
void visitAt(Node &node, const Sketch &sketch, Index token, Filter filter,
             Visit visit) {
  if (isNested(sketch, token)) {
    if (std::optional<Symbol> table = resolveSymbol(node, sketch, token - 3))
      visitMembers(*table, filter, visit);
    return;
  }
  for (Index region = sketch.places[token].region; region != 0;
       region = sketch.ops[sketch.regions[region].op].region)
    if (!sketch.isFunction(sketch.regions[region].op))
      visitRegion(node, sketch, region, filter, visit);
  visitScope(*node.scope, filter, visit);
}

} // namespace

std::string Symbol::demangled() const {
  std::string result = llvm::demangle(name);
  return result == name ? "" : result;
}

Symbol symbolOf(Node &node, const Sketch &sketch, Index op) {
  const Token &name = sketch[sketch.ops[op].symbol];
  Range range = sketch.rangeOf(sketch.ops[op]);
  if (node.inner && node.inner->close)
    range.end = node.inner->close->offset() + node.inner->close->item.code.end;
  return {unquotedName(name.text), sketch.nameOf(op).str(), &node, name.range(),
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
  visitRegion(node, Sketch(node), 0,
              {std::nullopt, [](StringRef) { return true; }},
              [&](const Symbol &symbol) { found.push_back(symbol); });
  return found;
}

std::optional<Symbol> lookUpSymbol(Node &node, const Sketch &sketch,
                                   Index token, StringRef name) {
  // Each step of a path is one of recursion.
  unsigned steps = 0;
  for (Index step = token; isNested(sketch, step); step -= 3)
    if (++steps > limits::kNesting)
      return std::nullopt;

  std::optional<Symbol> first;
  visitAt(node, sketch, token, {name}, [&](const Symbol &symbol) {
    if (!first)
      first = symbol;
  });
  return first;
}

std::optional<Symbol> resolveSymbol(Node &node, const Sketch &sketch,
                                    Index token) {
  if (token == Sketch::kNone)
    return std::nullopt;
  if (sketch.places[token].role == Sketch::SymbolName)
    return symbolOf(node, sketch, sketch.places[token].op);
  if (!sketch[token].is(Token::Symbol))
    return std::nullopt;
  return lookUpSymbol(node, sketch, token, unquotedName(sketch[token].text));
}

void forEachSymbolAt(Node &node, const Sketch &sketch, Index token,
                     function_ref<bool(StringRef)> wanted, Visit visit) {
  visitAt(node, sketch, token, {std::nullopt, wanted}, visit);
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
                    function_ref<void(const Sketch &, Index)> visit) {
  Sketch sketch(node);
  for (Index i = 0; i < sketch.size(); ++i) {
    bool isName = sketch[i].is(Token::Symbol) ||
                  sketch.places[i].role == Sketch::SymbolName;
    if (!isName || unquotedName(sketch[i].text) != symbol.name)
      continue;
    if (std::optional<Symbol> found = resolveSymbol(node, sketch, i);
        found && found->nameRange == symbol.nameRange)
      visit(sketch, i);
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
