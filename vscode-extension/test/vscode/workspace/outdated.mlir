llvm.func @f(%p: !llvm.ptr<i8>, %q: !llvm.ptr) {
  %0 = llvm.load %q : !llvm.ptr
  llvm.return
}
