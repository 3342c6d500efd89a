// RUN: mlir-opt %s -cse -convert-to-llvm | FileCheck %s
// RUN: mlir-opt %s -convert-to-llvm \
// RUN:   | mlir-translate --mlir-to-llvmir \
// RUN:   | FileCheck %s --check-prefix=IR

// CHECK-LABEL: llvm.func @norm
// IR-LABEL: define float @norm
func.func @norm(%x: f32, %y: f32) -> f32 {
  // CHECK: %[[XX:.*]] = llvm.fmul
  %xx = arith.mulf %x, %x : f32
  %yy = arith.mulf %y, %y : f32
  // CHECK: llvm.fadd %[[XX]]
  %sum = arith.addf %xx, %yy : f32
  // CHECK: llvm.intr.sqrt
  // IR: call float @llvm.sqrt.f32
  %root = math.sqrt %sum : f32
  return %root : f32
}
