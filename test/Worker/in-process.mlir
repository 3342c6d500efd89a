// RUN: mlir-llvm-lsp translate --in-process %s --pass-pipeline=print-ir,convert-to-llvm 2>%t.err | FileCheck %s
// RUN: FileCheck %s --check-prefix=STDERR < %t.err
// RUN: mlir-llvm-lsp translate %s --pass-pipeline=print-ir,convert-to-llvm 2>&1 | FileCheck %s --implicit-check-not=arith.addi

// A worker in the same process gives the same answer, and what it prints is seen.
// CHECK: add i32
// STDERR: arith.addi
func.func @f(%a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  return %0 : i32
}
