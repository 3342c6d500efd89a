#include "Editing/Navigation/Calls.h"

#include "Editing/Navigation/Cursor.h"

#include "llvm/ADT/DenseMap.h"

namespace llvmlsp {
namespace {

using Index = SyntaxTree::Index;

class CallCollector {
public:
  void add(const Symbol &other, Range site) {
    auto [entry, isNew] =
        indices.try_emplace(other.nameRange.begin, calls.size());
    if (isNew)
      calls.push_back({other, {}});
    calls[entry->second].sites.push_back(site);
  }

  std::vector<Calls> calls;

private:
  llvm::DenseMap<Offset, size_t> indices;
};

/// Returns the nearest op around `op` that defines a symbol.
Index ownerOf(const SyntaxTree &tree, Index op) {
  while (op != SyntaxTree::kNone && tree.ops[op].symbol == SyntaxTree::kNone)
    op = tree.regions[tree.ops[op].region].op;
  return op;
}

} // namespace

Index calleeOf(const SyntaxTree &tree, Index op) {
  StringRef name = tree.nameOf(op);
  if (!name.ends_with_insensitive("call") && !name.ends_with("invoke") &&
      !name.ends_with("launch_func"))
    return SyntaxTree::kNone;

  Index token = tree.ops[op].name;
  if (OpSyntax call(tree, op); call.isGeneric()) {
    Syntax callee = call.attribute("callee");
    callee = (callee ? callee : call.attribute("kernel")).value();
    token = callee ? callee.begin : SyntaxTree::kNone;
  }
  while (token < tree.ops[op].last && !tree[token].is(Token::Symbol))
    token = tree.skip(token);
  if (token > tree.ops[op].last || !tree[token].is(Token::Symbol))
    return SyntaxTree::kNone;
  while (tree[token + 1].is(':') && tree[token + 3].is(Token::Symbol))
    token += 3;
  return token;
}

std::optional<Symbol> functionAt(const Document &document, Offset offset) {
  Cursor cursor(document, offset);
  cursor.moveFromOpToSymbol();
  std::optional<Symbol> symbol = cursor.symbol();
  return symbol && symbol->isFunction() ? symbol : std::nullopt;
}

std::vector<Calls> callsTo(const Symbol &function) {
  CallCollector collector;
  for (Node *node : nodesMentioning(function))
    forEachMention(function, *node, [&](const SyntaxTree &tree, Index token) {
      Index op = tree.places[token].op;
      if (calleeOf(tree, op) != token)
        return;
      if (Index caller = ownerOf(tree, op); caller != SyntaxTree::kNone)
        collector.add(symbolOf(*node, tree, caller), tree[token].range());
    });
  return collector.calls;
}

std::vector<Calls> callsFrom(const Symbol &function) {
  CallCollector collector;
  SyntaxTree tree = treeOf(*function.node);
  for (Index op = 0; op < tree.ops.size(); ++op) {
    Index token = calleeOf(tree, op);
    if (std::optional<Symbol> callee =
            resolveSymbol(*function.node, tree, token);
        callee && function.range.contains(tree[token].range()))
      collector.add(*callee, tree[token].range());
  }
  return collector.calls;
}

} // namespace llvmlsp
