// RUN: %fixed_runs %s
// FAULT: syntax
// EXIT: 42
llvm.func @main() -> i32 {
  %x = llvm.mlir.constant(1764.0 : f32) : f32
  %root = llvm.sqrt %x : f32
  %r = llvm.fptosi %root : f32 to i32
  llvm.return %r : i32
}
