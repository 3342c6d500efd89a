// RUN: %fixed_runs %s
// Rows of 24 bytes are aligned to 8. With a claim of 16, the load traps.
// FAULT: masked-alignment
// EXIT: 42
llvm.mlir.global @rows(dense<[0, 0, 0, 0, 0, 0, 9, 10, 11, 12]> : tensor<10xi32>) {alignment = 16} : !llvm.array<10 x i32>
llvm.func @sum(%p: !llvm.ptr) -> i32 attributes {no_inline} {
  %all = llvm.mlir.constant(dense<true> : vector<4xi1>) : vector<4xi1>
  %v = llvm.intr.masked.load %p, %all {alignment = 24 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xi32>
  %r = "llvm.intr.vector.reduce.add"(%v) : (vector<4xi32>) -> i32
  llvm.return %r : i32
}
llvm.func @main() -> i32 {
  %rows = llvm.mlir.addressof @rows : !llvm.ptr
  %p = llvm.getelementptr %rows[6] : (!llvm.ptr) -> !llvm.ptr, i32
  %v = llvm.call @sum(%p) : (!llvm.ptr) -> i32
  llvm.return %v : i32
}
