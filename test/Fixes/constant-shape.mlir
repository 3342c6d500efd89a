// RUN: %fixed_runs %s
// FAULT: constant-shape
// EXIT: 42
llvm.mlir.global private @g(dense<[1, 2, 42]> : tensor<3xi32>) : !llvm.array<2 x i32>
llvm.func @main() -> i32 {
  %g = llvm.mlir.addressof @g : !llvm.ptr
  %p = llvm.getelementptr %g[2] : (!llvm.ptr) -> !llvm.ptr, i32
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.return %r : i32
}
