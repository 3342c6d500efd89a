// REQUIRES: x86_64-host
// RUN: %fixed_runs %s
// The tied input takes a number, so the other input gets the next.
// FAULT: asm-constraint-syntax
// EXIT: 42
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.func @main() -> i32 {
    %c8 = llvm.mlir.constant(8 : i32) : i32
    %c50 = llvm.mlir.constant(50 : i32) : i32
    %r = llvm.inline_asm "subl $1, $0", "+r,r,~{flags}" %c50, %c8 : (i32, i32) -> i32
    llvm.return %r : i32
  }
}
