// REQUIRES: x86_64-host
// RUN: %fixed_runs %s
// FAULT: asm-early-clobber
// EXIT: 42
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.func @main() -> i32 {
    %c8 = llvm.mlir.constant(8 : i32) : i32
    %c50 = llvm.mlir.constant(50 : i32) : i32
    %r = llvm.inline_asm "movl $1, $0; subl $2, $0", "=r,r,r,~{flags}" %c50, %c8 : (i32, i32) -> i32
    llvm.return %r : i32
  }
}
