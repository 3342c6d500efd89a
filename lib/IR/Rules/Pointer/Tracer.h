#pragma once

#include "Findings/PointerSummary.h"
#include "Rules/IntrinsicFacts.h"
#include "Rules/Pointer/Order.h"
#include "Rules/Pointer/Slots.h"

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
  Tracer(mlir::FunctionOpInterface function, IntrinsicFacts &intrinsics)
      : order(function.getFunctionBody()), intrinsics(intrinsics),
        function(function), slots(function) {}

  Order order;
  IntrinsicFacts &intrinsics;

  Trace trace(mlir::Value value, ArrayRef<int64_t> path);
  /// Who is seen to keep the memory at `address` after the function returns.
  Owners ownersOf(mlir::Value address);
  /// Who gets the result of a call, as it is returned, thrown or stored.
  Owners keepersOf(mlir::Value result);

private:
  class Walk;

  mlir::Operation *function;
  Slots slots;
  llvm::DenseMap<mlir::Value, Owners> keepers;
  unsigned depth = 0;
  StepBudget budget;
};

/// The doubts about a pointer that the attributes of a parameter rule out.
Effects ruledOutBy(mlir::DictionaryAttr attrs);

} // namespace llvmlsp
