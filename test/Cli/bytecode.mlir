// RUN: mlir-opt --emit-bytecode %s -o %t.mlirbc && cp %t.mlirbc %t.before
// RUN: mlir-llvm-lsp check --fix %t.mlirbc | count 0
// RUN: cmp %t.mlirbc %t.before
// RUN: mlir-llvm-lsp translate - < %t.mlirbc > %t.ll
// RUN: mlir-translate --mlir-to-llvmir %t.mlirbc | diff - %t.ll

// RUN: head -c 40 %t.mlirbc > %t.cut
// RUN: mlir-llvm-lsp check %t.cut 2> %t.err; test $? = 2 && FileCheck %s < %t.err
// CHECK: error: cannot read '{{.*}}.cut': bad MLIR bytecode: {{.*}} (it was written by MLIR22.

llvm.func @twice(%x: i32) -> i32 {
  %0 = llvm.add %x, %x : i32
  llvm.return %0 : i32
}
