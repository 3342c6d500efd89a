// RUN: mlir-opt --emit-bytecode %s -o %t.mlirbc && cp %t.mlirbc %t.before
// RUN: mlir-llvm-lsp check --fix %t.mlirbc | count 0
// RUN: cmp %t.mlirbc %t.before
// RUN: mlir-llvm-lsp translate - < %t.mlirbc > %t.ll
// RUN: mlir-translate --mlir-to-llvmir %t.mlirbc | diff - %t.ll

// RUN: head -c 40 %t.mlirbc > %t.cut
// RUN: mlir-llvm-lsp check %t.cut 2> %t.err; test $? = 2 && FileCheck %s < %t.err
// CHECK: error: cannot read '{{.*}}.cut': bad MLIR bytecode: {{.*}} (it was written by MLIR22.

// RUN: sed 's/-> i32/-> i64/' %s | mlir-opt --mlir-very-unsafe-disable-verifier-on-parsing --verify-each=false --emit-bytecode -o %t.bad
// RUN: mlir-llvm-lsp check %t.bad > %t.out; test $? = 1 && FileCheck %s --check-prefix=INVALID < %t.out
// INVALID: .bad:6:5: error: 'llvm.return' op mismatching result types

// Another version's ops may only have been misread.
// RUN: sed 's/MLIR22/MLIR99/' %t.bad | not mlir-llvm-lsp check - 2>&1 | FileCheck %s --check-prefix=OTHER
// OTHER: written by MLIR99.{{.*}}, which MLIR 22 cannot read ({{.*}}mismatching result types

llvm.func @twice(%x: i32) -> i32 {
  %0 = llvm.add %x, %x : i32
  llvm.return %0 : i32
}
