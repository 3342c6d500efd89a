llvm.func @triple(%x: i32) -> i32 {
  %double = llvm.add %x, %x : i32
  %sum = llvm.add %double, %x : i32
  llvm.return %sum : i32
}

llvm.func @square(%x: i64) -> i64 {
  %product = llvm.mul %x, %x : i64
  llvm.return %product : i64
}
