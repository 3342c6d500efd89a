// Reverses 64 numbers by way of shared memory. It lacks a barrier.
llvm.mlir.global internal @tile() {addr_space = 3 : i32} : !llvm.array<64 x i32>
llvm.func @reverse(%data: !llvm.ptr<1>) attributes {nvvm.kernel, nvvm.reqntid = array<i32: 64>} {
  %last = llvm.mlir.constant(63 : i32) : i32
  %tile = llvm.mlir.addressof @tile : !llvm.ptr<3>
  %tid = nvvm.read.ptx.sreg.tid.x : i32
  %mirror = llvm.sub %last, %tid : i32
  %element = llvm.getelementptr %data[%tid] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, i32
  %own = llvm.getelementptr %tile[%tid] : (!llvm.ptr<3>, i32) -> !llvm.ptr<3>, i32
  %other = llvm.getelementptr %tile[%mirror] : (!llvm.ptr<3>, i32) -> !llvm.ptr<3>, i32
  %value = llvm.load %element : !llvm.ptr<1> -> i32
  llvm.store %value, %own : i32, !llvm.ptr<3>
  %swapped = llvm.load %other : !llvm.ptr<3> -> i32
  llvm.store %swapped, %element : i32, !llvm.ptr<1>
  llvm.return
}
