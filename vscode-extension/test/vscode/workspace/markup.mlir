llvm.func @"``` [run](command:mlirLlvm.showLog) $(bug)"() {
  llvm.return
}

// -----

llvm.func @caller() {
  llvm.call @"[run](command:mlirLlvm.showLog)"() : () -> ()
  llvm.return
}
