// RUN: %fixed_runs %s
// FAULT: param-attr-unknown
// EXIT: 42
llvm.func @set(%p: !llvm.ptr {llvm.writenly}, %v: i32) attributes {no_inline} {
  llvm.store %v, %p : i32, !llvm.ptr
  llvm.return
}
llvm.func @main() -> i32 {
  %c1 = llvm.mlir.constant(1 : i32) : i32
  %c42 = llvm.mlir.constant(42 : i32) : i32
  %p = llvm.alloca %c1 x i32 : (i32) -> !llvm.ptr
  llvm.store %c1, %p : i32, !llvm.ptr
  llvm.call @set(%p, %c42) : (!llvm.ptr, i32) -> ()
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.return %r : i32
}
