; RUN: mlir-llvm-lsp import %s 2>&1 > %t.mlir | FileCheck %s --implicit-check-not=warning

; CHECK: prefix.ll:[[@LINE+1]]: warning: the import drops 'prefix i32 1' on a function
define void @f() prefix i32 1 {
  ret void
}
