// Only LLVM's verifier refuses these, so every rule on calls is shown them first.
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

// -----

module attributes {llvm.target_triple = "riscv64-unknown-linux-gnu"} {
llvm.func @personality(...) -> i32
llvm.func @open(!llvm.ptr {llvm.byval = i8}, i32, ...) -> i32
llvm.func @f(%p: !llvm.ptr) attributes {personality = @personality} {
  // CHECK: :[[@LINE+1]]:8: error: {{.*}}requires more parameters{{.*}}[llvm-verifier]
  %r = llvm.invoke @open(%p) to ^ok unwind ^bad vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
^ok:
  llvm.return
^bad:
  %l = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.return
}
}
