// RUN: %fixed_runs %s
// Both shifts to the right give this, and the one to the left does not.
// FAULT: syntax
// EXIT: 42
llvm.func @main() -> i32 {
  %c1 = llvm.mlir.constant(1 : i32) : i32
  %c84 = llvm.mlir.constant(84 : i32) : i32
  %r = llvm.shr %c84, %c1 : i32
  llvm.return %r : i32
}
