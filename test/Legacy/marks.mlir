// RUN: %findings %s | %exactly %s

// CHECK: [[@LINE+1]]: error legacy-syntax «!llvm.ptr<f32, 3>»: pointers no longer have an element type: write '!llvm.ptr<3>'
llvm.func @f(%p: !llvm.ptr<f32, 3>, %q: !llvm.ptr<i8>) -> f32 {
  // CHECK: fix: Rewrite this file in MLIR 22's syntax
  // CHECK: clean
  // CHECK: [[@LINE+1]]: error legacy-syntax «llvm.load»: {{.*}} add '-> f32'
  %v = llvm.load %p : !llvm.ptr<f32, 3>
  llvm.return %v : f32
}

// -----

llvm.func @log(!llvm.ptr, ...)
llvm.func @parses_but_does_not_verify(%s: !llvm.ptr, %c: i1, %n: i32) {
  // CHECK: [[@LINE+1]]: error legacy-syntax «llvm.call»: {{.*}} add 'vararg(!llvm.func<void (ptr, ...)>)'
  llvm.call @log(%s, %c) : (!llvm.ptr, i1) -> ()
  // CHECK: [[@LINE+1]]: error legacy-syntax «"llvm.intr.assume"»
  "llvm.intr.assume"(%c) : (i1) -> ()
  %no = llvm.mlir.constant(false) : i1
  // CHECK: [[@LINE+1]]: error legacy-syntax «"llvm.intr.ctlz"»
  %0 = "llvm.intr.ctlz"(%n, %no) : (i32, i1) -> i32
  llvm.return
}

// -----

// Today's syntax, and what only looks old, is left alone.
llvm.func @log(!llvm.ptr<3>, ...)
llvm.func @today(%p: !llvm.ptr<3>, %a: !llvm.array<4x i8>) attributes {text = "!llvm.ptr<i8>", float} {
  llvm.call @log(%p) vararg(!llvm.func<void (ptr<3>, ...)>) : (!llvm.ptr<3>) -> ()
  llvm.return
}
