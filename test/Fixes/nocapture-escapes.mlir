// RUN: %fixed_runs %s
// FAULT: nocapture-escapes
// EXIT: 42
llvm.func @same(%p: !llvm.ptr {llvm.nocapture}) -> !llvm.ptr attributes {no_inline} {
  llvm.return %p : !llvm.ptr
}
llvm.func @main() -> i32 {
  %c1 = llvm.mlir.constant(1 : i32) : i32
  %c42 = llvm.mlir.constant(42 : i32) : i32
  %p = llvm.alloca %c1 x i32 : (i32) -> !llvm.ptr
  llvm.store %c1, %p : i32, !llvm.ptr
  %q = llvm.call @same(%p) : (!llvm.ptr) -> !llvm.ptr
  llvm.store %c42, %q : i32, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.return %r : i32
}
