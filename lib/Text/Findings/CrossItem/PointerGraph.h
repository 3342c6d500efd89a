#pragma once

#include "Document/Slicer.h"
#include "Findings/PointerSummary.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace llvmlsp {

/// All that happens to a pointer, in its function and in the callees.
struct PointerOutcome {
  /// Returning it is not among these: that is no escape from the caller.
  Effects effects = 0;
  /// A bit for each pointer among the function's results that it may become.
  /// The last stands for any other part of them.
  uint16_t returned = 0;
  /// Who has it afterwards, if it escapes.
  Owners keepers = 0;

  /// As the function's own promises see it.
  Effects total() const { return effects | (returned ? effect::kEscapes : 0); }
  PointerOutcome &operator|=(PointerOutcome other) {
    effects |= other.effects;
    returned |= other.returned;
    keepers |= other.keepers;
    return *this;
  }
  bool operator==(const PointerOutcome &) const = default;
};

/// Combines the summaries of a document's functions along their calls.
///
/// It solves only what a promise or a question depends on, and after a change,
/// only the callers of what changed. A summary that differs only in its ranges,
/// as after most keystrokes, is no change.
class PointerGraph {
public:
  struct Function {
    /// Stands for the symbol table in which it is defined.
    const void *table;
    const PointerSummary *summary;
    /// Null if the summary's ranges need no moving.
    const SliceMap *map;

    std::optional<Range> place(Range range) const {
      return map ? map->toDocument(range) : range;
    }
    std::optional<Fix> place(Fix fix) const;
  };

  PointerGraph();
  ~PointerGraph();

  /// What `function` points to must stay valid until it is removed.
  void add(Function function);
  void remove(Function function);

  /// The functions that break a promise or meet a hazard, in no order.
  std::vector<Function> offenders();
  /// Nothing for a function that is defined twice.
  std::optional<PointerOutcome> outcomeOf(Function function, uint32_t source);

  // These take a function that `offenders` gave, or one that it calls.

  /// The function whose body shows what becomes of a `Pass`, if there is one.
  std::optional<Function> calleeOf(Function caller,
                                   const PointerUse &pass) const;
  /// What the callee of a `Pass` does with the pointer. `returned` speaks of
  /// the callee's results, and the rest of the caller.
  PointerOutcome outcomeInCallee(Function caller, const PointerUse &pass) const;

private:
  struct Symbol;
  using Key = std::pair<const void *, uint64_t>;

  Symbol &symbolAt(Key key);
  void absorbChanges();
  void invalidate(Symbol &changed);
  void solve(Symbol &root);
  bool improve(Symbol &symbol);

  llvm::DenseMap<Key, std::unique_ptr<Symbol>> symbols;
  llvm::DenseSet<Symbol *> touched;
  /// Those with promises or hazards that are not solved, and the offenders.
  llvm::DenseSet<Symbol *> unjudged, broken;
};

/// The sources of a call's results in which `returned` brings the pointer back.
SmallVector<uint32_t, 2> resultSources(const PointerCall &call,
                                       uint16_t returned);

} // namespace llvmlsp
