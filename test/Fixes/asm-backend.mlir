// REQUIRES: x86_64-host
// RUN: %fixed_runs %s
// FAULT: asm-backend
// EXIT: 42
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.func @main() -> i32 {
    %c704643072 = llvm.mlir.constant(704643072 : i32) : i32
    %r = llvm.inline_asm "bswpal $0", "=r,0" %c704643072 : (i32) -> i32
    llvm.return %r : i32
  }
}
