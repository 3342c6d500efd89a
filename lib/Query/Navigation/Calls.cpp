#include "lib/Query/Navigation/Calls.h"

#include "lib/Query/Navigation/Cursor.h"

#include "llvm/ADT/DenseMap.h"

namespace llvmlsp {
namespace {

using Index = Sketch::Index;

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

/// The nearest op around `op` that defines a symbol.
Index ownerOf(const Sketch &sketch, Index op) {
  while (op != Sketch::kNone && sketch.ops[op].symbol == Sketch::kNone)
    op = sketch.regions[sketch.ops[op].region].op;
  return op;
}

} // namespace

Index calleeOf(const Sketch &sketch, Index op) {
  StringRef name = sketch.nameOf(op);
  if (!name.ends_with_insensitive("call") && !name.ends_with("invoke") &&
      !name.ends_with("launch_func"))
    return Sketch::kNone;

  Index token = sketch.ops[op].name;
  if (sketch.isGeneric(op))
    token =
        std::min(sketch.valueOf(op, "callee"), sketch.valueOf(op, "kernel"));
  while (token < sketch.ops[op].last && !sketch[token].is(Token::Symbol))
    token = sketch.skip(token);
  if (token > sketch.ops[op].last || !sketch[token].is(Token::Symbol))
    return Sketch::kNone;
  while (sketch[token + 1].is(':') && sketch[token + 3].is(Token::Symbol))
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
    forEachMention(function, *node, [&](const Sketch &sketch, Index token) {
      Index op = sketch.places[token].op;
      if (calleeOf(sketch, op) != token)
        return;
      if (Index caller = ownerOf(sketch, op); caller != Sketch::kNone)
        collector.add(symbolOf(*node, sketch, caller), sketch[token].range());
    });
  return collector.calls;
}

std::vector<Calls> callsFrom(const Symbol &function) {
  CallCollector collector;
  Sketch sketch(*function.node);
  for (Index op = 0; op < sketch.ops.size(); ++op) {
    Index token = calleeOf(sketch, op);
    if (std::optional<Symbol> callee =
            resolveSymbol(*function.node, sketch, token);
        callee && function.range.contains(sketch[token].range()))
      collector.add(*callee, sketch[token].range());
  }
  return collector.calls;
}

} // namespace llvmlsp
