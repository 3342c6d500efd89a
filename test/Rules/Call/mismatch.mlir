// RUN: %findings %s | %exactly %s

llvm.func @g()
llvm.func @f() {
  llvm.call fastcc @g() : () -> ()
// CHECK: [[@LINE-1]]: warning call-mismatch «fastcc»: this call has the convention 'fastcc' and @g has 'ccc', which is undefined
// CHECK: note {{[0-9]+}} «llvm.func»: the callee
// CHECK: fix: Call it as 'ccc'
// CHECK: + llvm.call @g() : () -> ()
  llvm.return
}

// -----

llvm.func spir_funccc @g()
llvm.func @f() {
  "llvm.call"() <{callee = @g, op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 0, 0>}> : () -> ()
// CHECK: [[@LINE-1]]: warning call-mismatch «"llvm.call"»: this call has the convention 'ccc' and @g has 'spir_funccc', which is undefined
// CHECK: note {{[0-9]+}} «llvm.func»: the callee
// CHECK: fix: Call it as 'spir_funccc'
// CHECK: + "llvm.call"() <{callee = @g, op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 0, 0>, CConv = #llvm.cconv<spir_funccc>}> : () -> ()
  llvm.return
}

// -----

llvm.func @g(!llvm.ptr)
llvm.func @f(%p: !llvm.ptr) {
  llvm.call @g(%p) : (!llvm.ptr {llvm.sret = i64}) -> ()
// CHECK: [[@LINE-1]]: warning call-mismatch «llvm.sret = i64»: this call has 'llvm.sret = i64' on argument 0 where @g has no attribute
// CHECK: note {{[0-9]+}} «llvm.func»: the callee
// CHECK: fix: Remove 'llvm.sret'
// CHECK: + llvm.call @g(%p) : (!llvm.ptr) -> ()
  llvm.return
}

// -----

llvm.func @g(i8 {llvm.signext})
llvm.func @f(%c: i8) {
  llvm.call @g(%c) : (i8 {llvm.zeroext}) -> ()
// CHECK: [[@LINE-1]]: warning call-mismatch «llvm.zeroext»: this call has 'llvm.zeroext' on argument 0 where @g has 'llvm.signext'
// CHECK: note {{[0-9]+}} «llvm.func»: the callee
// CHECK: fix: Copy 'llvm.signext' from the callee
// CHECK: + llvm.call @g(%c) : (i8 {llvm.signext}) -> ()
  llvm.return
}

// -----

// Through a slot, where LLVM does not see the callee.
llvm.func @g(i8 {llvm.signext})
llvm.func @f(%c: i8) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !llvm.ptr : (i32) -> !llvm.ptr
  %g = llvm.mlir.addressof @g : !llvm.ptr
  llvm.store %g, %slot : !llvm.ptr, !llvm.ptr
  %callee = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  llvm.call %callee(%c) : !llvm.ptr, (i8) -> ()
// CHECK: [[@LINE-1]]: warning call-mismatch «%c»: this call has no attribute on argument 0 where @g has 'llvm.signext'
// CHECK: note {{[0-9]+}} «llvm.func»: it may call this
// CHECK: fix: Copy 'llvm.signext' from the callee
// CHECK: + llvm.call %callee(%c) : !llvm.ptr, (i8 {llvm.signext}) -> ()
  llvm.return
}

// -----

// Silent: only a direct callee has them, and an extension that is not needed.
llvm.func @g(!llvm.ptr {llvm.byval = i64}, i8 {llvm.signext}, i8)
llvm.func @f(%p: !llvm.ptr, %c: i8) {
  llvm.call @g(%p, %c, %c) : (!llvm.ptr, i8, i8 {llvm.signext}) -> ()
  %g = llvm.mlir.addressof @g : !llvm.ptr
  llvm.call %g(%p, %c, %c) : !llvm.ptr, (!llvm.ptr, i8, i8) -> ()
  llvm.return
}

// -----

llvm.func @f(%callee: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %one x !llvm.array<2 x i32> : (i32) -> !llvm.ptr
  %p = llvm.getelementptr %a[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.call tail %callee(%p) : !llvm.ptr, (!llvm.ptr) -> ()
// CHECK: [[@LINE-1]]: warning tail-call-stack «tail»: 'tail' promises that the callee does not use the caller's stack, but it gets %a
// CHECK: fix: Drop 'tail'
// CHECK: + llvm.call %callee(%p) : !llvm.ptr, (!llvm.ptr) -> ()
  // Silent: the callee gets a copy.
  llvm.call tail %callee(%p) : !llvm.ptr, (!llvm.ptr {llvm.byval = i32}) -> ()
  llvm.return
}

// -----

llvm.func @personality(...) -> i32
llvm.func fastcc @g(i8 {llvm.signext})
llvm.func @f(%c: i8) attributes {personality = @personality} {
  llvm.invoke @g(%c) to ^ok(%c : i8) unwind ^bad : (i8) -> ()
// CHECK: [[@LINE-1]]: warning call-mismatch «llvm.invoke»: this call has the convention 'ccc' and @g has 'fastcc'
// CHECK: + llvm.invoke fastcc @g(%c) to ^ok(%c : i8) unwind ^bad : (i8) -> ()
^ok(%unused: i8):
  llvm.return
^bad:
  %caught = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.return
}

// -----

llvm.func @personality(...) -> i32
llvm.func @g(i32, i8 {llvm.signext})
llvm.func @f(%i: i32, %c: i8) attributes {personality = @personality} {
  %g = llvm.mlir.addressof @g : !llvm.ptr
  llvm.invoke %g(%i, %c) to ^ok unwind ^bad : !llvm.ptr, (i32, i8 {llvm.zeroext}) -> ()
// CHECK: [[@LINE-1]]: warning call-mismatch «llvm.zeroext»: this call has 'llvm.zeroext' on argument 1 where @g has 'llvm.signext'
// CHECK: + llvm.invoke %g(%i, %c) to ^ok unwind ^bad : !llvm.ptr, (i32, i8 {llvm.signext}) -> ()
^ok:
  llvm.return
^bad:
  %caught = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.return
}
