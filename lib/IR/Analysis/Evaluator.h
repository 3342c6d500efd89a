#pragma once

#include "Analysis/Budget.h"
#include "Analysis/Derive.h"

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/OpDefinition.h"
#include "llvm/IR/ConstantRange.h"

namespace llvmlsp {

class MemoryModel;
struct Object;

/// One iteration of a loop, counted from 0.
struct Iteration {
  /// The loop's header, or the body of a structured loop.
  mlir::Block *header;
  int64_t number;
};

/// Works out integers with LLVM's own arithmetic. The model's evaluator knows
/// only what holds on every run; others can be told more.
class Evaluator {
public:
  explicit Evaluator(MemoryModel &model, ArrayRef<Iteration> iterations = {})
      : iterations(iterations), model(model) {}

  /// Returns the one value that it can have, as a signed number.
  std::optional<int64_t> of(mlir::Value value);
  /// Returns the iteration that it was given for the loop of an induction.
  std::optional<int64_t> iterationOf(mlir::Value induction) const;

  /// Returns one result of a map whose dimensions and symbols are `operands`.
  std::optional<int64_t> apply(mlir::AffineMap map, unsigned result,
                               mlir::ValueRange operands);

  /// Learns from the branch conditions that dominate `op`. Returns false if
  /// they cannot all hold, so that it never runs.
  bool assumeReached(mlir::Operation *op);
  /// Whether those conditions keep some unknown integer from a value that is
  /// `count` or a little less, and let it be larger.
  bool demandsMoreThan(int64_t count);
  /// Whether they test a value that is loaded from `object`.
  bool testsContentsOf(const Object &object);

  const SmallVector<Iteration, 2> iterations;

private:
  llvm::ConstantRange rangeOf(const ValuePart &written);
  llvm::ConstantRange compute(const ValuePart &part, unsigned width);
  std::optional<llvm::ConstantRange> inIteration(mlir::Value value);
  std::optional<llvm::ConstantRange> fold(mlir::Operation *op, unsigned width);
  std::optional<bool> compareAddresses(mlir::LLVM::ICmpOp comparison);
  bool learn(mlir::Value value, const llvm::ConstantRange &range);

  MemoryModel &model;
  llvm::DenseMap<mlir::Value, llvm::ConstantRange> known;
  /// What the conditions say of unknown values. Without any, only constants
  /// are worth the time.
  SmallVector<std::pair<mlir::Value, llvm::ConstantRange>, 0> facts;
  bool usesRanges = false;
  StepBudget budget;
};

/// Returns the constant that a structured loop has as a bound or a step.
std::optional<int64_t> numberOf(std::optional<mlir::OpFoldResult> bound,
                                Evaluator &constants);

/// These hold for the ops of the LLVM dialect and of `arith`.
bool isDivision(mlir::Operation *op);
bool isShift(mlir::Operation *op);
/// Whether the evaluator knows the op's result once it knows its operands.
bool isEvaluated(mlir::Operation *op);

/// Zero for a type that is neither an integer nor a pointer. A pointer is
/// evaluated only for being null, so all have the same.
unsigned widthOf(mlir::Type type);

} // namespace llvmlsp
