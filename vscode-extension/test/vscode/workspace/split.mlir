llvm.func @first() {
  llvm.return
}

// -----

llvm.func @second() {
  llvm.return
}
