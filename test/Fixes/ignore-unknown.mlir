// RUN: %fixed_runs %s
// FAULT: ignore-unknown
// EXIT: 42
llvm.func @main() -> i32 {
  %c42 = llvm.mlir.constant(42 : i32) : i32
  llvm.return %c42 : i32 // mlir-llvm-lsp: ignore asm-daed
}
