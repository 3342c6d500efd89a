// RUN: %findings %s | %exactly %s

// CHECK: {{[0-9]+}}: error param-attr-type «llvm.nocapture»: 'llvm.nocapture' applies to a pointer, not to f32
// CHECK-NEXT: fix: Remove llvm.nocapture
// CHECK-NEXT: + llvm.func @float(%a: i32, %x: f32 loc("é")) {
// CHECK-NEXT: clean
llvm.func @float(%a: i32, %x: f32 {llvm.nocapture} loc("é")) {
  llvm.return
}

// -----
// CHECK: {{[0-9]+}}: error param-attr-type «llvm.readonly»: {{.*}} applies to arguments, not to a result
// CHECK: + llvm.func @result() -> (!llvm.ptr {llvm.noalias})
// CHECK-NEXT: clean
llvm.func @result() -> (!llvm.ptr {llvm.noalias, llvm.readonly})

// -----
// Only MLIR refuses these two.
// CHECK: {{[0-9]+}}: error param-attr-type «llvm.align = 8»: {{.*}} not to vector<4x!llvm.ptr>
// CHECK: clean
llvm.func @pointers(vector<4x!llvm.ptr> {llvm.align = 8})
// -----
// CHECK: {{[0-9]+}}: error param-attr-type «llvm.alignstack = 8»: {{.*}} not to a result
// CHECK: clean
llvm.func @stack() -> (i32 {llvm.alignstack = 8})

// -----
// Only LLVM refuses these.
// CHECK: {{[0-9]+}}: error param-attr-type «llvm.allocalign»: {{.*}} an integer, not to !llvm.ptr
// CHECK: clean
llvm.func @allocate(!llvm.ptr {llvm.allocalign})
// -----
// CHECK: {{[0-9]+}}: error param-attr-type «llvm.sret = i32»: {{.*}} first or second argument
// CHECK: clean
llvm.func @late(i32, i32, !llvm.ptr {llvm.sret = i32})
// -----
// CHECK: {{[0-9]+}}: error param-attr-type «llvm.inalloca = i32»: {{.*}} last argument
// CHECK: clean
llvm.func @early(!llvm.ptr {llvm.inalloca = i32}, i32)
// -----
// CHECK: {{[0-9]+}}: error param-attr-type «llvm.returned»: {{.*}} type i32, but the result has type i64
// CHECK: clean
llvm.func @other(i32 {llvm.returned}) -> i64
// -----
// CHECK: {{[0-9]+}}: error param-attr-type «llvm.elementtype = i32»: {{.*}} call to an intrinsic
// CHECK: clean
llvm.func @plain(!llvm.ptr {llvm.elementtype = i32})

// -----
// A callee's fault is reported once, and its caller is still checked.
// CHECK: {{[0-9]+}}: error param-attr-type «llvm.signext»
// CHECK: clean
llvm.func @callee(f32 {llvm.signext})
llvm.func @caller(%x: f32) {
  llvm.call @callee(%x) : (f32) -> ()
  llvm.return
}

// -----
// CHECK: {{[0-9]+}}: error param-attr-type «llvm.nonnull»
// CHECK: + %r = llvm.call %f(%p, %n) : !llvm.ptr, (!llvm.ptr {llvm.nonnull}, i32) -> i32
// CHECK-NEXT: clean
llvm.func @indirect(%f: !llvm.ptr, %p: !llvm.ptr, %n: i32) {
  %r = llvm.call %f(%p, %n) : !llvm.ptr, (!llvm.ptr {llvm.nonnull}, i32 {llvm.nonnull}) -> i32
  llvm.return
}

// -----
// CHECK: {{[0-9]+}}: error param-attr-type «llvm.noalias»
// CHECK: <{arg_attrs = [{}, {}, {}], isVolatile
// CHECK-NEXT: clean
llvm.func @intrinsic(%p: !llvm.ptr, %n: i64) {
  "llvm.intr.memcpy"(%p, %p, %n) <{arg_attrs = [{}, {}, {llvm.noalias}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}

// -----
// CHECK: [[@LINE+4]]: error param-attr-type «llvm.readonly»
// CHECK-NEXT: note [[@LINE+4]] «"llvm.func"»: the alias is used here
// CHECK: + #attrs = {llvm.noundef}
// CHECK-NEXT: clean
#attrs = {llvm.noundef, llvm.readonly}
"llvm.func"() <{sym_name = "generic", function_type = !llvm.func<void (i8)>, arg_attrs = [#attrs]}> ({}) : () -> ()

// -----
// Two mistakes in one signature, of a function that is not lowered yet.
// CHECK: {{[0-9]+}}: error param-attr-type «llvm.readonly»: {{.*}} not to i64
// CHECK: leaves: param-attr-type
// CHECK: {{[0-9]+}}: error param-attr-type «llvm.nocapture»: {{.*}} not to a result
// CHECK: leaves: param-attr-type
func.func private @two(i64 {llvm.readonly}) -> (memref<4xf32> {llvm.nocapture})

// -----
func.func private @later(memref<4xf32> {llvm.readonly, llvm.align = 16}, index {llvm.signext})
llvm.func @fine(%p: !llvm.ptr {llvm.returned}, %v: vector<2x!llvm.ptr>, %m: vector<2xi1>) -> !llvm.ptr {
  %r = llvm.call_intrinsic "llvm.masked.gather"(%v, %m, %v) : (vector<2x!llvm.ptr> {llvm.align = 8}, vector<2xi1>, vector<2x!llvm.ptr>) -> vector<2x!llvm.ptr>
  llvm.return %p : !llvm.ptr
}
