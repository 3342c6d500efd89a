#pragma once

#include "Findings/Codes.h"
#include "Run/Values/Datum.h"

#include "llvm/Support/KnownBits.h"

#include <deque>

namespace llvmlsp::run {

/// A part of the program, and what it has to do with a fault.
struct Clue {
  /// The place is an instruction, an argument or a global. It may be null.
  const llvm::Value *place = nullptr;
  std::string message;
  /// The place is one of the calls that are running.
  bool isCall = false;
};

/// Why a value is poison or unset.
struct Origin {
  bool isPoison = false;
  /// The code of the fault, if the value is ever relied on.
  Code code = {};
  SmallVector<Clue, 2> clues;

  /// Returns what follows the name of such a value, as in ` is poison`.
  const char *predicate() const {
    return code == Code::DataRace ? " depends on it"
           : isPoison             ? " is poison"
                                  : " has bits that were never set";
  }
};

/// The table of a run's taints. Poison affects a whole scalar. Unset bits are
/// tracked one by one, so that bit fields and padding do no harm.
class Taints {
public:
  /// Returns poison that `place` has made of `operands`. `reason` must be a
  /// literal, and completes "this is poison, since".
  TaintId poison(const llvm::Value *place, const char *reason,
                 ArrayRef<Datum> operands = {}, Code code = Code::PoisonUsed);
  /// Returns the poison of an `inbounds` address that has left the memory made
  /// at `birth`. `describe` says where it has gone.
  TaintId outOfBounds(const llvm::Value *place, const llvm::Value *birth,
                      function_ref<std::string()> describe);
  /// Returns the poison that `reader` gets from a stack slot outside its
  /// lifetime. `death` is null if that has not begun.
  TaintId outOfScope(const llvm::Value *reader, const llvm::Value *birth,
                     const llvm::Value *death);
  /// Returns the taint of what `reader` has found in memory that nothing has
  /// written since `birth`. Without a `birth`, `reader` has taken an `undef`.
  TaintId unset(const llvm::Value *reader, const llvm::Value *birth);
  /// Returns a taint of all the bits.
  TaintId add(Origin origin);
  /// Returns `taint` for only these bits of a cell, or 0 if there are none.
  TaintId limitedTo(TaintId taint, uint64_t bits);

  const Origin &originOf(TaintId taint) const {
    return origins[entryOf(taint).origin];
  }
  bool isPoison(TaintId taint) const { return entryOf(taint).isPoison; }
  uint64_t badBits(TaintId taint) const { return entryOf(taint).bits; }

  /// Poison is worse than a race, and a race is worse than being unset.
  TaintId worse(TaintId one, TaintId other) const;
  /// Returns the taint of a result that depends on every bit of `operands`.
  TaintId worstOf(ArrayRef<Datum> operands);

  llvm::KnownBits knownBitsOf(Datum scalar) const;
  /// Sets the bits that are known. The others are unset, as `taint` explains.
  void assign(Datum scalar, const llvm::KnownBits &bits, TaintId taint);

private:
  struct Entry {
    uint32_t origin = 0;
    bool isPoison = false;
    uint64_t bits = 0;
  };

  const Entry &entryOf(TaintId taint) const { return entries[settled(taint)]; }

  std::deque<Origin> origins = {{}};
  std::vector<Entry> entries = {{}};
  llvm::DenseMap<std::pair<const void *, const void *>, TaintId> byCause;
  llvm::DenseMap<std::pair<const void *, const void *>, TaintId> byScope;
  llvm::DenseMap<std::pair<uint32_t, uint64_t>, TaintId> byBits;
};

/// Prints a value as a person reads it, such as `-1`, `0.5`, `[1, poison]` or
/// `{0x1000, unset}`. What is longer than `mostParts` is cut.
std::string describe(Datum datum, const Taints &taints,
                     uint64_t mostParts = 16);

} // namespace llvmlsp::run
