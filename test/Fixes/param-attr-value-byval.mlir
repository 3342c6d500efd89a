// RUN: %fixed_runs %s
// Without 'llvm.byval', the store would change the caller's object.
// FAULT: param-attr-value
// NO-FIX
llvm.func @set(%p: !llvm.ptr {llvm.byval = 4}, %v: i32) attributes {no_inline} {
  llvm.store %v, %p : i32, !llvm.ptr
  llvm.return
}
