// The passes that `not-translated` names do the job, in that order.
// RUN: mlir-llvm-lsp check %s | count 0
// RUN: mlir-llvm-lsp check %s --pass-pipeline=convert-to-llvm | sed -n 's/.*; run \(.*\) first.*/\1/p' > %t.passes
// RUN: count 1 < %t.passes
// RUN: mlir-opt %s $(cat %t.passes) | mlir-translate --mlir-to-llvmir | grep 'store float'

llvm.func @fill(%x: f32) {
  %m = memref.alloca() : memref<4xf32>
  linalg.fill ins(%x : f32) outs(%m : memref<4xf32>)
  llvm.return
}
