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

/// Evaluates integers with LLVM's own arithmetic. The model's evaluator knows
/// only what holds on every run. Other instances can also be given iterations
/// and branch conditions.
class Evaluator {
public:
  explicit Evaluator(MemoryModel &model, ArrayRef<Iteration> iterations = {})
      : iterations(iterations), model(model) {}

  /// Returns the value as a signed number, if it can have only one.
  std::optional<int64_t> of(mlir::Value value);
  /// Returns the iteration that the evaluator was given for the loop of an
  /// induction variable.
  std::optional<int64_t> iterationOf(mlir::Value induction) const;

  /// Returns one result of a map whose dimensions and symbols are `operands`.
  std::optional<int64_t> apply(mlir::AffineMap map, unsigned result,
                               mlir::ValueRange operands);

  /// Learns from the branch conditions that dominate `op`. Returns false if
  /// they cannot all hold, so that the op never runs.
  bool assumeReached(mlir::Operation *op);
  /// Whether the assumed conditions rule out `count`, or a value a little below
  /// it, for some unknown integer, while allowing larger values.
  bool demandsMoreThan(int64_t count);
  /// Whether the assumed conditions test a value that is loaded from `object`.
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
  /// What the conditions say of unknown values. Without such facts, only
  /// constants are evaluated.
  SmallVector<std::pair<mlir::Value, llvm::ConstantRange>, 0> facts;
  bool usesRanges = false;
  StepBudget budget;
};

/// Returns the constant that a structured loop has as a bound or a step.
std::optional<int64_t> numberOf(std::optional<mlir::OpFoldResult> bound,
                                Evaluator &constants);

/// These two recognise the ops of the LLVM dialect and of `arith`.
bool isDivision(mlir::Operation *op);
bool isShift(mlir::Operation *op);
/// Whether the evaluator knows the op's result once it knows its operands.
bool isEvaluated(mlir::Operation *op);

/// Returns zero for a type that is neither an integer nor a pointer. A pointer
/// is evaluated only for being null, so all pointers have the same width.
unsigned widthOf(mlir::Type type);

} // namespace llvmlsp
