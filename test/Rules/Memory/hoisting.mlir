// RUN: %findings %s | %exactly %s

llvm.func @borrow(!llvm.ptr {llvm.nocapture}) -> i1
llvm.func @f() {
  %one = llvm.mlir.constant(1 : i32) : i32
  llvm.br ^loop
^loop:
  %slot = llvm.alloca %one x i64 : (i32) -> !llvm.ptr // The comment moves too.
// CHECK: [[@LINE-1]]: warning alloca-in-loop
// CHECK: + %slot = llvm.alloca %one x i64 : (i32) -> !llvm.ptr // The comment moves too.
  %more = llvm.call @borrow(%slot) : (!llvm.ptr) -> i1
  llvm.cond_br %more, ^loop, ^done
^done:
  llvm.return
}

// -----

llvm.func @keep(!llvm.ptr) -> i1
llvm.func @f() {
  %one = llvm.mlir.constant(1 : i32) : i32
  llvm.br ^loop
^loop:
  %slot = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
// CHECK: [[@LINE-1]]: warning alloca-in-loop {{.*}} unless a later iteration uses the pointer, move it
// CHECK-NEXT: note [[@LINE+2]] «llvm.call»: this may keep the pointer for a later iteration
// CHECK-NOT: fix:
  %more = llvm.call @keep(%slot) : (!llvm.ptr) -> i1
  llvm.cond_br %more, ^loop, ^done
^done:
  llvm.return
}
