#pragma once

#include "Base/Basics.h"

#include "mlir/IR/Operation.h"

namespace llvmlsp {

class MemoryModel;

/// The branches that test a value for zero, or a pointer for null. Nearly every
/// access asks for them, so unlike other conditions they have an index.
class ZeroTests {
public:
  explicit ZeroTests(MemoryModel &model) : model(model) {}

  struct Test {
    mlir::Operation *branch;
    /// Where the branch goes if the value is zero.
    mlir::Block *ifZero;
  };

  /// Records an op of the function. All ops must be recorded before the first
  /// query.
  void note(mlir::Operation *op);

  // These take a value as `Contents::originOf` gives it.
  ArrayRef<Test> of(mlir::Value origin) const;
  /// Returns the branch that has found the value to be zero before `op`, or
  /// null.
  mlir::Operation *showingZero(mlir::Value origin, mlir::Operation *op) const;

private:
  MemoryModel &model;
  llvm::DenseMap<mlir::Value, SmallVector<Test, 1>> tests;
};

} // namespace llvmlsp
