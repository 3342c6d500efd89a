#include "Base/Markdown.h"
#include "Findings/CrossItem/CrossItemCheck.h"
#include "Findings/CrossItem/Hazards.h"
#include "Findings/CrossItem/PointerPromises.h"
#include "Syntax/Lexer.h"

namespace llvmlsp {
namespace {

class PointerCheck : public CrossItemCheck {
public:
  void add(const Result &result) override {
    if (result.report.pointers.empty())
      return;
    Entry entry =
        entries[result.node.get()] = {&result, result.node->scope.get()};
    for (const PointerSummary &summary : result.report.pointers)
      graph.add(entry.functionOf(summary));
  }

  void remove(const Result &result) override {
    for (const PointerSummary &summary : result.report.pointers)
      graph.remove(entries.at(result.node.get()).functionOf(summary));
    entries.erase(result.node.get());
  }

  void collect(std::vector<Finding> &findings) override {
    for (PointerGraph::Function offender : graph.offenders()) {
      reportBrokenPromises(graph, offender, findings);
      reportHazards(graph, offender, findings);
    }
  }

  std::string remarkAt(const Node &node, Offset offset) override {
    std::optional<Inference> inference = inferAt(node, offset);
    if (!inference)
      return "";
    std::string remark =
        Markdown::code(inference->argument->name) + " is provably ";
    for (auto [index, kind] : llvm::enumerate(inference->promises))
      remark += (index ? " and " : "") + Markdown::code(attributeOf(kind));
    return remark + ", but does not say so.";
  }

  Suggestions suggestionsAt(const Node &node, Range range) override {
    std::optional<Inference> inference = inferAt(node, range.begin);
    if (!inference || !inference->argument->insertion)
      return {};
    const SliceMap &map = *entries.at(&node).result->map;
    Insertion insertion = *inference->argument->insertion;
    std::optional<Range> place =
        map.toDocument({insertion.offset, insertion.offset});
    if (!place)
      return {};
    insertion.offset = place->begin;
    Suggestions found = {*map.toDocument(inference->function->op), {}};
    for (Promise::Kind kind : inference->promises)
      found.fixes.push_back(
          {("Add " + attributeOf(kind) + " to " + inference->argument->name)
               .str(),
           {insertion.of(attributeOf(kind))}});
    return found;
  }

private:
  struct Entry {
    const Result *result = nullptr;
    /// The scope is used only for its identity, since it may be gone when the
    /// entry is removed.
    const Scope *scope = nullptr;

    PointerGraph::Function functionOf(const PointerSummary &summary) const {
      const void *table = scope;
      if (summary.isNested)
        table = result->node.get();
      return {table, &summary, result->map.get()};
    }
  };

  /// Promises that an argument keeps without making them.
  struct Inference {
    const PointerSummary *function;
    const PointerArgument *argument;
    SmallVector<Promise::Kind, 2> promises = {};
  };

  /// Infers the promises of the argument that is declared, or used, at
  /// `offset`.
  std::optional<Inference> inferAt(const Node &node, Offset offset) {
    Entry entry = entries.lookup(&node);
    if (!entry.result)
      return std::nullopt;
    auto isAt = [&](Range range) {
      std::optional<Range> placed = entry.result->map->toDocument(range);
      return placed && placed->touches(offset);
    };
    std::optional<Token> token =
        tokenAt(node.item.text, offset - node.offset());
    for (const PointerSummary &summary : entry.result->report.pointers)
      for (const PointerArgument &argument : summary.arguments)
        if (isAt(argument.declaration) ||
            (token && token->is(StringRef(argument.name)) &&
             isAt(summary.range)))
          return infer(entry.functionOf(summary), argument);
    return std::nullopt;
  }

  std::optional<Inference> infer(PointerGraph::Function function,
                                 const PointerArgument &argument) {
    std::optional<PointerOutcome> outcome =
        graph.outcomeOf(function, argument.source);
    Inference inference = {function.summary, &argument};
    for (Promise::Kind kind : argument.candidates)
      if (outcome && proves(outcome->total(), kind))
        inference.promises.push_back(kind);
    return inference.promises.empty() ? std::nullopt : std::optional(inference);
  }

  PointerGraph graph;
  llvm::DenseMap<const Node *, Entry> entries;
};

} // namespace

std::unique_ptr<CrossItemCheck> createPointerCheck() {
  return std::make_unique<PointerCheck>();
}

} // namespace llvmlsp
