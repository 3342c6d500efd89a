llvm.func @parser(%x: i32) attributes {a = array<index: 1>, b = 2} {
  %0 = llvm.add %x, %x : i32
  llvm.return
}
llvm.func @other()
