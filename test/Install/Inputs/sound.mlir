// Sound until `shop-add-store` has run.
llvm.func @direct(%p: !llvm.ptr {llvm.readonly}) attributes {shop.store} {
  // CHECK: sound.mlir:[[@LINE+1]]:3: warning: this writes {{.*}} (first seen after the pass 'shop-add-store') [readonly-written]
  llvm.return
}
llvm.func @callee(%p: !llvm.ptr) attributes {shop.store} {
  llvm.return
}
llvm.func @caller(%p: !llvm.ptr {llvm.readonly}) {
  // CHECK: sound.mlir:[[@LINE+1]]:3: warning: the call to @callee {{.*}} (first seen after the nested passes up to 'shop-add-store')
  llvm.call @callee(%p) : (!llvm.ptr) -> ()
  llvm.return
}
