#pragma once

#include "Analysis/Slots.h"

namespace llvmlsp {

/// The integers of a function that have one value on every run.
class Constants {
public:
  explicit Constants(Slots &slots) : slots(slots) {}

  /// As a signed number.
  std::optional<int64_t> of(mlir::Value value);
  /// For asking what follows from that. It must come before any question.
  void assume(mlir::Value value, int64_t number);

private:
  std::optional<llvm::APInt> evaluate(const ValuePart &part);
  std::optional<llvm::APInt> compute(const ValuePart &part);
  std::optional<llvm::APInt> fold(mlir::Operation *op);

  Slots &slots;
  llvm::DenseMap<mlir::Value, std::optional<llvm::APInt>> known;
  unsigned depth = 0;
  StepBudget budget;
};

bool holds(mlir::LLVM::ICmpPredicate predicate, const llvm::APInt &left,
           const llvm::APInt &right);

} // namespace llvmlsp
