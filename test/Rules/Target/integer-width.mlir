// RUN: %findings %s | %exactly %s
// RUN: sed '/^\/\/ -----/,$d' %s | mlir-translate --mlir-to-llvmir | not llc 2>&1 | FileCheck %s --check-prefix=LLC
// LLC: bitwidth for integer type out of range

llvm.func @parameter(%which: i0) {
// CHECK: [[@LINE-1]]: error translation «i0»: 'i0' has no counterpart in LLVM IR
  llvm.return
}

// -----

llvm.func @value(%p: !llvm.ptr) {
  %v = llvm.load %p : !llvm.ptr -> i8388609
// CHECK: [[@LINE-1]]: error translation «i8388609»: 'i8388609' has no counterpart in LLVM IR
  llvm.return
}

// -----

llvm.mlir.global external @field() : !llvm.struct<(i1, i0)>
// CHECK: [[@LINE-1]]: error translation «i0»
llvm.mlir.global external @widest() : i8388608
