// RUN: %fixed_runs %s
// FAULT: access-misaligned
// EXIT: 42
llvm.mlir.global @before(1 : i32) {alignment = 16} : i32
llvm.mlir.global internal @data(dense<[9, 10, 11, 12]> : tensor<4xi32>) {alignment = 4} : !llvm.array<4 x i32>
llvm.func @main() -> i32 {
  %p = llvm.mlir.addressof @data : !llvm.ptr
  %v = llvm.load volatile %p {alignment = 16} : !llvm.ptr -> vector<4xi32>
  %r = "llvm.intr.vector.reduce.add"(%v) : (vector<4xi32>) -> i32
  llvm.return %r : i32
}
