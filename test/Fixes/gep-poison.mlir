// RUN: %fixed_runs %s
// FAULT: gep-poison
// EXIT: 42
llvm.func @main() -> i32 {
  %c4 = llvm.mlir.constant(4 : i32) : i32
  %c42 = llvm.mlir.constant(42 : i32) : i32
  %a = llvm.alloca %c4 x i32 : (i32) -> !llvm.ptr
  llvm.store %c42, %a : i32, !llvm.ptr
  %before = llvm.getelementptr inbounds %a[-1] : (!llvm.ptr) -> !llvm.ptr, i32
  %p = llvm.getelementptr inbounds %before[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.return %r : i32
}
