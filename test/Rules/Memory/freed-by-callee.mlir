// RUN: %findings %s | %exactly %s

llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @realloc(!llvm.ptr, i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.func @may_throw()
llvm.func @personality(...) -> i32

llvm.func @release(%p: !llvm.ptr) {
  llvm.call @may_throw() : () -> ()
  llvm.call @free(%p) : (!llvm.ptr) -> ()
  llvm.return
}
llvm.func @release_unless_null(%p: !llvm.ptr) {
  %null = llvm.mlir.zero : !llvm.ptr
  %is = llvm.icmp "eq" %p, %null : !llvm.ptr
  llvm.cond_br %is, ^done, ^free
^free:
  llvm.call @release(%p) : (!llvm.ptr) -> ()
  llvm.br ^done
^done:
  llvm.return
}
llvm.func @release_if(%p: !llvm.ptr, %c: i1) {
  llvm.cond_br %c, ^free, ^done
^free:
  llvm.call @free(%p) : (!llvm.ptr) -> ()
  llvm.br ^done
^done:
  llvm.return
}
llvm.func @grow(%p: !llvm.ptr, %n: i64) -> !llvm.ptr {
  %grown = llvm.call @realloc(%p, %n) : (!llvm.ptr, i64) -> !llvm.ptr
  llvm.return %grown : !llvm.ptr
}

llvm.func @used(%n: i64) {
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  llvm.call @release(%p) : (!llvm.ptr) -> ()
// CHECK: [[@LINE-1]]: warning use-after-free «llvm.call»: the call to @release frees %p, which is used or freed again afterwards
// CHECK-NEXT: note [[@LINE+2]] «llvm.store»: the later use
// CHECK-NEXT: note {{[0-9]+}} «llvm.call»: @release frees it here
  llvm.store %n, %p : i64, !llvm.ptr
  llvm.return
}

llvm.func @freed_again(%n: i64) attributes {personality = @personality} {
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  llvm.invoke @release_unless_null(%p) to ^returned unwind ^thrown : (!llvm.ptr) -> ()
// CHECK: [[@LINE-1]]: warning use-after-free «llvm.invoke»: the call to @release_unless_null frees %p
// CHECK-NEXT: note [[@LINE+8]] «llvm.call»: the later use
// CHECK-NEXT: note {{[0-9]+}} «llvm.call»: @release_unless_null passes it on here
// CHECK-NEXT: note {{[0-9]+}} «llvm.call»: @release frees it here
^thrown:
  %exception = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.call @free(%p) : (!llvm.ptr) -> ()
  llvm.return
^returned:
  llvm.call @free(%p) : (!llvm.ptr) -> ()
  llvm.return
}

// Silent: a callee that may keep it, a failed `realloc`, a use on another way, and the next iteration's block.
llvm.func @silent(%n: i64, %c: i1) {
  %kept = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  llvm.call @release_if(%kept, %c) : (!llvm.ptr, i1) -> ()
  %grown = llvm.call @grow(%kept, %n) : (!llvm.ptr, i64) -> !llvm.ptr
  llvm.store %n, %kept : i64, !llvm.ptr
  llvm.br ^loop
^loop:
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  llvm.cond_br %c, ^release, ^use
^release:
  llvm.call @release(%p) : (!llvm.ptr) -> ()
  llvm.br ^loop
^use:
  llvm.store %n, %p : i64, !llvm.ptr
  llvm.return
}
