// RUN: %fixed_runs %s
// FAULT: string-unterminated
// EXIT: 42
// PRINTS: first
llvm.mlir.global private constant @word("first") : !llvm.array<5 x i8>
llvm.mlir.global constant @next("second\00")
llvm.func @puts(!llvm.ptr) -> i32
llvm.func @main() -> i32 {
  %c42 = llvm.mlir.constant(42 : i32) : i32
  %s = llvm.mlir.addressof @word : !llvm.ptr
  %n = llvm.call @puts(%s) : (!llvm.ptr) -> i32
  llvm.return %c42 : i32
}
