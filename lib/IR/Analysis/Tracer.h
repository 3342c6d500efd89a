#pragma once

#include "Analysis/Access.h"
#include "Analysis/Order.h"
#include "Analysis/Slots.h"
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
    /// As in `PointerUse`.
    uint32_t field = kNoIndex;
    Effects ruledOut = 0;
    Owners keepers = 0;
    /// The operand that has the pointer, if the op is an access or a call.
    mlir::Value pointer = {};
  };

  std::vector<Step> steps;
  std::vector<Use> uses;
  Effects doubts = 0;
  /// The ops that write through it, or that might.
  SmallVector<mlir::Operation *> writers;
};

/// Follows pointers through the body of one verified function.
class Tracer {
public:
  Tracer(mlir::Operation *function, Slots &slots, Order &order,
         IntrinsicFacts &intrinsics, AsmReader readAsm)
      : intrinsics(intrinsics), readAsm(std::move(readAsm)), function(function),
        slots(slots), order(order) {}

  IntrinsicFacts &intrinsics;
  const AsmReader readAsm;

  Trace trace(mlir::Value value, ArrayRef<int64_t> path);
  /// Who is seen to keep the memory at `address` after the function returns.
  Owners ownersOf(mlir::Value address);
  /// Who gets the result of a call, as it is returned, thrown or stored.
  Owners keepersOf(mlir::Value result);

private:
  class Walk;

  /// Those that put another pointer at `address` than `writer` does.
  SmallVector<mlir::Operation *> otherStoresTo(mlir::Value address,
                                               mlir::Operation *writer);

  mlir::Operation *function;
  Slots &slots;
  Order &order;
  llvm::DenseMap<mlir::Value, Owners> keepers;
  /// Those of a pointer, found on demand.
  std::optional<SmallVector<mlir::Operation *>> stores;
  unsigned depth = 0;
  StepBudget budget;
};

/// The doubts about a pointer that the attributes of a parameter rule out.
Effects ruledOutBy(mlir::DictionaryAttr attrs);

} // namespace llvmlsp
