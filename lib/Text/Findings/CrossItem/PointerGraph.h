#pragma once

#include "Document/Slicer.h"
#include "Findings/PointerSummary.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace llvmlsp {

/// All that happens to a pointer, in its function and in the callees.
struct PointerOutcome {
  /// The effects do not include returning the pointer, which is not an escape
  /// for the caller.
  Effects effects = 0;
  /// A bit for each pointer among the function's results that the pointer may
  /// become. The last bit stands for any other part of the results.
  uint16_t returned = 0;
  /// Whose memory holds the pointer afterwards, if it escapes.
  Owners keepers = 0;

  /// Returns the effects that count against the function's own promises, for
  /// which returning is an escape.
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
    /// This identifies the symbol table in which the function is defined.
    const void *table;
    const PointerSummary *summary;
    /// The map is null if the summary's ranges are document offsets already.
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

  /// Returns the functions that break a promise or have a hazard that is a
  /// fault, in no particular order.
  std::vector<Function> offenders();
  /// Returns nothing for a function that is defined twice.
  std::optional<PointerOutcome> outcomeOf(Function function, uint32_t source);

  // The next two functions take a function that `offenders` gave, or one that
  // it calls.

  /// Returns the callee of a `Pass`, if its body is known.
  std::optional<Function> calleeOf(Function caller,
                                   const PointerUse &pass) const;
  /// Returns what the callee of a `Pass` does with the pointer. `returned`
  /// refers to the callee's results, and the other fields to the caller.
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
  /// The symbols whose promises or hazards are not solved yet, and those that
  /// are offenders.
  llvm::DenseSet<Symbol *> unjudged, broken;
};

/// Returns the sources for those results of a call in which, according to
/// `returned`, the pointer comes back.
SmallVector<uint32_t, 2> resultSources(const PointerCall &call,
                                       uint16_t returned);

} // namespace llvmlsp
