// RUN: not mlir-translate --mlir-to-llvmir %s
// RUN: mlir-llvm-lsp check %s
// RUN: not mlir-llvm-lsp check --require-checked %s 2>&1 | FileCheck %s

// CHECK: [[@LINE+1]]:{{.*}} error: dialect 'shop' is not registered
llvm.func @f() attributes {shop.type = !shop.item} {
  llvm.return
}
