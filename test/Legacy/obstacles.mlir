// Where something is missing, the message says what, and nothing changes.
// RUN: cp %s %t && not mlir-llvm-lsp check --fix %t | FileCheck %s
// RUN: cmp %s %t

llvm.func @named(%p: !llvm<"%struct.pair*">) {
  // CHECK: :[[@LINE+1]]:8: error: 'llvm.load' must now name the type '%struct.pair', but the text does not give the fields
  %0 = llvm.load %p : !llvm<"%struct.pair*">
  llvm.return
}

// -----

!pair = !llvm.ptr<struct<(i8, i16)>>
llvm.func @behind_an_alias(%p: !pair, %i: i32) {
  // CHECK: :[[@LINE+1]]:34: error: the index of a struct's field must now be a literal, and '%i' is not a constant
  %0 = llvm.getelementptr %p[%i, %i] : (!pair, i32, i32) -> !llvm.ptr<i8>
  llvm.return
}

// -----

llvm.func @half_converted(%p: !llvm.ptr, %q: !llvm.ptr<i8>) {
  // CHECK: :[[@LINE+1]]:8: error: 'llvm.load' must now name its element type, and its opaque pointer does not give one
  %0 = llvm.load %p : !llvm.ptr
  llvm.return
}

// -----

// CHECK: :[[@LINE+1]]:20: error: {{.*}} this one is not a type of LLVM IR
llvm.func @garbled(!llvm<"[2 x ">)

// -----

// A slip is not old syntax.
llvm.func @slip(%p: !llvm.ptr) {
  // CHECK: :[[@LINE+1]]:{{.*}} [syntax]
  %0 = llvm.load %p : !llvm.ptr
  llvm.return
}
