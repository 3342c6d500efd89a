#pragma once

#include "Analysis/Budget.h"
#include "Analysis/OpEffects.h"
#include "Analysis/Places.h"
#include "Findings/PointerSummary.h"

namespace llvmlsp {

/// Where one pointer goes within its function.
struct Trace {
  struct Step {
    PointerStep::Kind kind;
    mlir::Operation *op;
    uint32_t previous;
  };

  struct Use {
    PointerUse::Kind kind;
    mlir::Operation *op;
    uint32_t lastStep;
    /// See `PointerUse`.
    uint32_t field = kNoIndex;
    Effects ruledOut = 0;
    Owners keepers = 0;
    /// The operand that has the pointer, if the op is an access or a call.
    mlir::Value pointer = {};
  };

  SmallVector<Step, 4> steps;
  SmallVector<Use, 4> uses;
  Effects doubts = 0;
  /// The ops at which the pointer escapes, after which unknown code may write
  /// through it.
  SmallVector<mlir::Operation *, 0> leaks;

  /// Returns the ops that write through the pointer, or that might.
  SmallVector<mlir::Operation *> writers() const;
};

/// The forward query: what happens to a pointer?
class Tracer {
public:
  explicit Tracer(MemoryModel &model) : model(model) {}

  Trace trace(mlir::Value value, ArrayRef<int64_t> path);
  /// Returns the owners that are known to keep the memory at `address` after
  /// the function returns.
  Owners ownersOf(mlir::Value address);
  /// Returns the owners that get the result of a call, because it is returned,
  /// thrown or stored.
  Owners keepersOf(mlir::Value result);

private:
  class Walk;
  static constexpr unsigned kDeepestOwner = 6;
  static constexpr Owners kNoNewOwner = ~Owners{0};

  Owners ownersOf(const Object &object);
  /// Returns the stores that put a different pointer at `address` than `writer`
  /// does.
  SmallVector<mlir::Operation *> otherStoresTo(mlir::Value address,
                                               mlir::Operation *writer);

  MemoryModel &model;
  SmallVector<mlir::Operation *> loadsFollowed;
  llvm::DenseMap<mlir::Value, Owners> keepers;
  /// The function's stores of pointers, which are found on demand.
  std::optional<SmallVector<mlir::Operation *>> stores;
  unsigned depth = 0;
  StepBudget budget;
};

/// Returns the `kMay...` effects on a pointer that the attributes of a
/// parameter rule out.
Effects ruledOutBy(mlir::DictionaryAttr attrs);

} // namespace llvmlsp
