// What the branches of a function test.
#pragma once

#include "Base/Basics.h"

#include "mlir/IR/Dominance.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/InstrTypes.h"

namespace llvmlsp {

/// An `llvm.icmp` or an `arith.cmpi` of scalars.
struct IntegerComparison {
  static std::optional<IntegerComparison> of(mlir::Operation *op);

  llvm::CmpInst::Predicate predicate;
  mlir::Value left, right;
};

/// A condition that holds whenever control is in some block.
struct Guard {
  mlir::Operation *branch;
  mlir::Value condition;
  llvm::APInt value;
};

/// Returns the guards of the blocks that dominate `op`, outermost first.
SmallVector<Guard> guardsOf(mlir::Operation *op,
                            mlir::DominanceInfo &dominance);

/// Returns the condition of a two-way branch, or null for another op.
mlir::Value conditionOf(mlir::Operation *branch);

/// Returns the integer by which a branch or a switch, of blocks or of regions,
/// chooses its successor. It is null for another op.
mlir::Value selectorOf(mlir::Operation *branch);

/// Whether a branch asks which of two integers is larger, as a loop's does.
bool comparesCounts(mlir::Operation *branch);

} // namespace llvmlsp
