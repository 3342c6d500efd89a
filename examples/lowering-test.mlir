// RUN: mlir-opt %s --convert-to-llvm --reconcile-unrealized-casts | FileCheck %s

// Change an op or a check, with "MLIR: Show Test Output" open.

// CHECK-LABEL: llvm.func @clamp(
// CHECK-SAME:    %[[X:.*]]: i32, %[[LIMIT:.*]]: i32)
// CHECK-NEXT:    %[[LEAST:.*]] = llvm.intr.smin(%[[X]], %[[LIMIT]])
// CHECK-NEXT:    llvm.return %[[LEAST]]
func.func @clamp(%x: i32, %limit: i32) -> i32 {
  %least = arith.minsi %x, %limit : i32
  return %least : i32
}
