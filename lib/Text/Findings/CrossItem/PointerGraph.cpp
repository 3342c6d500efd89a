#include "Findings/CrossItem/PointerGraph.h"

#include "Findings/CrossItem/Hazards.h"

#include "llvm/ADT/SetVector.h"

namespace llvmlsp {

using namespace effect;

constexpr uint32_t kOtherResult = 15;

struct PointerGraph::Symbol {
  Key key;
  SmallVector<Function, 1> definitions = {};
  /// The `shapeOf` the summary from which `outcomes` came, or zero if there is
  /// none.
  size_t shape = 0;
  /// A solved symbol's callees are all solved, and know it as a caller.
  bool isSolved = false;
  /// There is one outcome for each source.
  std::vector<PointerOutcome> outcomes = {};
  std::vector<Symbol *> callees = {};
  llvm::DenseSet<Symbol *> callers = {};

  const PointerSummary *summary() const {
    return definitions.size() == 1 ? definitions.front().summary : nullptr;
  }
};

static llvm::hash_code shapeOf(ArrayRef<PointerUse> uses) {
  llvm::hash_code hash = uses.size();
  for (const PointerUse &use : uses) {
    const MemoryAccess &touch = use.reach.touch;
    hash = llvm::hash_combine(
        hash, use.kind, use.isFirst, use.ruledOut, use.call, use.field,
        use.keepers, use.reach.certainty, use.reach.indices, touch.effects,
        touch.offset.fixed, touch.offset.step, touch.size, touch.alignment,
        touch.allocator, touch.needsValue, touch.limit, use.reach.term.argument,
        use.reach.term.stride, use.reach.term.least);
  }
  return hash;
}

static llvm::hash_code shapeOf(const Pointee &object) {
  return llvm::hash_combine(object.kind, object.life, object.offset.fixed,
                            object.offset.step, object.size, object.alignment,
                            object.isPlacedHere, object.isConstant,
                            object.isUnset, object.allocator);
}

/// Returns a hash of all that outcomes and verdicts depend on.
static size_t shapeOf(const PointerSummary &summary) {
  llvm::hash_code hash =
      llvm::hash_combine(summary.isReplaceable, summary.parameterCount,
                         shapeOf(summary.globalUses));
  for (const PointerSource &source : summary.sources)
    hash = llvm::hash_combine(hash, source.doubts, source.ruledOut,
                              source.isCopied, shapeOf(source.uses));
  for (const Hazard &hazard : summary.hazards) {
    for (auto [index, value] : hazard.constants)
      hash = llvm::hash_combine(hash, index, value);
    hash = llvm::hash_combine(hash, shapeOf(hazard.pointee), hazard.twin,
                              hazard.forbidden, shapeOf(hazard.pass));
  }
  for (const PointerCall &call : summary.calls)
    hash = llvm::hash_combine(hash, call.callee, call.firstResult,
                              call.resultCount,
                              llvm::hash_combine_range(call.owners));
  for (const PointerArgument &argument : summary.arguments)
    for (const Promise &promise : argument.promises)
      hash = llvm::hash_combine(hash, argument.source, promise.kind);
  return hash;
}

static bool needsJudging(const PointerSummary &summary) {
  return !summary.hazards.empty() ||
         llvm::any_of(summary.arguments, [](const PointerArgument &each) {
           return !each.promises.empty();
         });
}

static bool breaksPromise(const PointerSummary &summary,
                          ArrayRef<PointerOutcome> outcomes) {
  for (const PointerArgument &argument : summary.arguments)
    for (const Promise &promise : argument.promises)
      if (outcomes[argument.source].total() & forbiddenBy(promise.kind))
        return true;
  return false;
}

SmallVector<uint32_t, 2> resultSources(const PointerCall &call,
                                       uint16_t returned) {
  SmallVector<uint32_t, 2> sources;
  for (uint32_t i = 0; i < call.resultCount && i < kOtherResult; ++i)
    if (returned >> i & 1)
      sources.push_back(call.firstResult + i);
  return sources;
}

std::optional<Fix> PointerGraph::Function::place(Fix fix) const {
  for (TextEdit &edit : fix.edits) {
    std::optional<Range> placed = place(edit.range);
    if (!placed)
      return std::nullopt;
    edit.range = *placed;
  }
  return fix;
}

PointerGraph::PointerGraph() = default;
PointerGraph::~PointerGraph() = default;

PointerGraph::Symbol &PointerGraph::symbolAt(Key key) {
  std::unique_ptr<Symbol> &symbol = symbols[key];
  if (!symbol)
    symbol = std::make_unique<Symbol>(Symbol{key});
  return *symbol;
}

void PointerGraph::add(Function function) {
  Symbol &symbol = symbolAt({function.table, function.summary->symbol});
  symbol.definitions.push_back(function);
  touched.insert(&symbol);
}

void PointerGraph::remove(Function function) {
  Symbol &symbol = symbolAt({function.table, function.summary->symbol});
  llvm::erase_if(symbol.definitions, [&](Function each) {
    return each.summary == function.summary;
  });
  touched.insert(&symbol);
}

void PointerGraph::absorbChanges() {
  for (Symbol *symbol : llvm::to_vector(touched)) {
    size_t shape = symbol->summary() ? shapeOf(*symbol->summary()) : 0;
    if (std::exchange(symbol->shape, shape) != shape)
      invalidate(*symbol);
  }
  for (Symbol *symbol : std::exchange(touched, llvm::DenseSet<Symbol *>()))
    if (symbol->definitions.empty() && symbol->callers.empty())
      symbols.erase(Key(symbol->key));
}

void PointerGraph::invalidate(Symbol &changed) {
  for (SmallVector<Symbol *> pending = {&changed}; !pending.empty();) {
    Symbol *symbol = pending.pop_back_val();
    broken.erase(symbol);
    if (symbol->summary() && needsJudging(*symbol->summary()))
      unjudged.insert(symbol);
    else
      unjudged.erase(symbol);
    if (!std::exchange(symbol->isSolved, false))
      continue;
    llvm::append_range(pending, symbol->callers);
    for (Symbol *callee : std::exchange(symbol->callees, {})) {
      callee->callers.erase(symbol);
      if (callee->definitions.empty())
        touched.insert(callee);
    }
  }
}

void PointerGraph::solve(Symbol &root) {
  llvm::SetVector<Symbol *> pending;
  if (!root.isSolved)
    pending.insert(&root);
  // The set grows during the loop.
  for (size_t i = 0; i < pending.size(); ++i) {
    Symbol &symbol = *pending[i];
    symbol.isSolved = true;
    if (!symbol.summary())
      continue;
    symbol.outcomes.assign(symbol.summary()->sources.size(), {});
    for (const PointerCall &call : symbol.summary()->calls) {
      Symbol &callee = symbolAt({symbol.key.first, call.callee});
      if (callee.callers.insert(&symbol).second)
        symbol.callees.push_back(&callee);
      if (!callee.isSolved)
        pending.insert(&callee);
    }
  }

  // Outcomes only grow, from none, so recursion ends at the least fixed point.
  while (!pending.empty())
    if (Symbol *symbol = pending.pop_back_val();
        symbol->summary() && improve(*symbol)) {
      pending.insert(symbol);
      pending.insert_range(symbol->callers);
    }
}

/// Makes one pass over the sources. Returns true if an outcome has grown.
bool PointerGraph::improve(Symbol &symbol) {
  bool hasGrown = false;
  // A call's results come after the source that is passed to it.
  for (size_t i = symbol.outcomes.size(); i-- > 0;) {
    const PointerSource &source = symbol.summary()->sources[i];
    PointerOutcome outcome = {source.doubts};
    for (const PointerUse &use : source.uses) {
      if (use.kind == PointerUse::Return) {
        outcome.returned |= 1 << std::min(use.field, kOtherResult);
      } else if (use.kind != PointerUse::Pass) {
        outcome |= {effectsOf(use), 0, use.keepers};
      } else {
        const PointerCall &call = symbol.summary()->calls[use.call];
        PointerOutcome inCallee =
            outcomeInCallee(symbol.definitions.front(), use);
        outcome |= {inCallee.effects, 0, inCallee.keepers};
        if (call.firstResult != kNoIndex && inCallee.returned >> kOtherResult)
          outcome.effects |= kUnknown;
        for (uint32_t result : resultSources(call, inCallee.returned))
          outcome |= symbol.outcomes[result];
      }
    }
    hasGrown |= std::exchange(symbol.outcomes[i], outcome) != outcome;
  }
  return hasGrown;
}

std::optional<PointerGraph::Function>
PointerGraph::calleeOf(Function caller, const PointerUse &pass) const {
  const Symbol &callee =
      *symbols.at({caller.table, caller.summary->calls[pass.call].callee});
  if (!callee.summary() || (pass.field != kGlobals &&
                            pass.field >= callee.summary()->parameterCount))
    return std::nullopt;
  return callee.definitions.front();
}

PointerOutcome PointerGraph::outcomeInCallee(Function caller,
                                             const PointerUse &pass) const {
  PointerOutcome outcome = {kUnknown};
  if (std::optional<Function> callee = calleeOf(caller, pass)) {
    const PointerSource &source = callee->summary->sources[pass.field];
    if (source.isCopied)
      outcome = {kReads | kReadsFirst};
    else if (!callee->summary->isReplaceable)
      outcome = symbols.at({caller.table, callee->summary->symbol})
                    ->outcomes[pass.field];
    outcome.effects &= ~source.ruledOut;
  }
  outcome.effects &= ~(pass.ruledOut | (pass.isFirst ? 0 : kReadsFirst));

  // A pointer that is stored in the caller's own memory, as by a constructor,
  // does not escape.
  Owners inCallee =
      std::exchange(outcome.keepers, outcome.keepers & owner::kProgram);
  for (auto [bit, owners] :
       llvm::enumerate(caller.summary->calls[pass.call].owners))
    if (inCallee >> bit & 1)
      outcome.keepers |= owners;
  if (!outcome.keepers)
    outcome.effects &= ~kEscapes;
  return outcome;
}

std::vector<PointerGraph::Function> PointerGraph::offenders() {
  absorbChanges();
  for (Symbol *symbol : std::exchange(unjudged, llvm::DenseSet<Symbol *>())) {
    solve(*symbol);
    if (breaksPromise(*symbol->summary(), symbol->outcomes) ||
        meetsHazard(*this, symbol->definitions.front()))
      broken.insert(symbol);
  }
  std::vector<Function> found;
  for (Symbol *symbol : broken)
    found.push_back(symbol->definitions.front());
  return found;
}

std::optional<PointerOutcome> PointerGraph::outcomeOf(Function function,
                                                      uint32_t source) {
  absorbChanges();
  Symbol &symbol = symbolAt({function.table, function.summary->symbol});
  if (!symbol.summary())
    return std::nullopt;
  solve(symbol);
  return symbol.outcomes[source];
}

} // namespace llvmlsp
