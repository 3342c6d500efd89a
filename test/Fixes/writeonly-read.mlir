// RUN: %fixed_runs %s
// FAULT: writeonly-read
// EXIT: 42
llvm.func @get(%p: !llvm.ptr {llvm.writeonly}) -> i32 attributes {no_inline} {
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
}
llvm.func @main() -> i32 {
  %c1 = llvm.mlir.constant(1 : i32) : i32
  %c42 = llvm.mlir.constant(42 : i32) : i32
  %p = llvm.alloca %c1 x i32 : (i32) -> !llvm.ptr
  llvm.store %c42, %p : i32, !llvm.ptr
  %r = llvm.call @get(%p) : (!llvm.ptr) -> i32
  llvm.return %r : i32
}
