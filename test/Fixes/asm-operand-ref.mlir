// REQUIRES: x86_64-host
// RUN: %fixed_runs %s
// FAULT: asm-operand-ref
// EXIT: 42
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.func @main() -> i32 {
    %r = llvm.inline_asm "movl $42, $0", "=r" : () -> i32
    llvm.return %r : i32
  }
}
