// RUN: %findings %s | %exactly %s

// CHECK: {{[0-9]+}}: warning param-attr-unknown «llvm.read_only»: translation drops 'llvm.read_only'; did you mean 'llvm.readonly'?
// CHECK: + llvm.func @slip(!llvm.ptr {llvm.readonly})
// CHECK-NEXT: clean
llvm.func @slip(!llvm.ptr {llvm.read_only})

// -----
// CHECK: {{[0-9]+}}: warning param-attr-unknown «llvm.zext»
// CHECK: + llvm.func @synonym() -> (i8 {llvm.zeroext})
// CHECK-NEXT: clean
llvm.func @synonym() -> (i8 {llvm.zext})

// -----
// The name that was meant would be an error here.
// CHECK: {{[0-9]+}}: warning param-attr-unknown «llvm.non_null»
// CHECK-NEXT: fix: Remove llvm.non_null
// CHECK: clean
llvm.func @integer(i32 {llvm.non_null})

// -----
// CHECK: {{[0-9]+}}: warning param-attr-unknown «llvm.writable»: {{.*}} LLVM has it, but MLIR does not pass it on
// CHECK: clean
llvm.func @newer(!llvm.ptr {llvm.writable})

// -----
// CHECK: {{[0-9]+}}: warning param-attr-unknown «nonnull»
// CHECK: (!llvm.ptr {llvm.nonnull}) -> ()
// CHECK-NEXT: clean
llvm.func @callee(!llvm.ptr)
llvm.func @caller(%p: !llvm.ptr) {
  llvm.call @callee(%p) : (!llvm.ptr {nonnull}) -> ()
  llvm.return
}

// -----
llvm.func @foreign(!llvm.ptr {tt.divisibility = 16 : i32})
