// RUN: not mlir-llvm-lsp check %s | FileCheck %s --implicit-check-not=error:

llvm.func @personality(...) -> i32
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @f() attributes {personality = @personality} {
  // CHECK: :[[@LINE+1]]:8: error: {{.*}}requires more parameters{{.*}}[llvm-verifier]
  %r = llvm.invoke @printf() to ^ok unwind ^bad vararg(!llvm.func<i32 (...)>) : () -> i32
^ok:
  llvm.return
^bad:
  %l = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.return
}
