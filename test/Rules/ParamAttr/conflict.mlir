// RUN: %findings %s | %exactly %s

// CHECK: {{[0-9]+}}: error param-attr-conflict «llvm.readonly»: LLVM refuses 'llvm.readonly' together with 'llvm.writeonly'
// CHECK-NEXT: note {{.*}} «llvm.writeonly»
// CHECK: + llvm.func @both(!llvm.ptr {llvm.writeonly})
// CHECK-NEXT: clean
// CHECK: + llvm.func @both(!llvm.ptr {llvm.readonly})
// CHECK-NEXT: clean
llvm.func @both(!llvm.ptr {llvm.writeonly, llvm.readonly})

// -----
// CHECK: {{[0-9]+}}: error param-attr-conflict «llvm.zeroext»
// CHECK-COUNT-2: clean
llvm.func @extended() -> (i8 {llvm.signext, llvm.zeroext})

// -----
// CHECK: {{[0-9]+}}: error param-attr-conflict «llvm.nest»: LLVM allows 'llvm.nest' on only one argument
// CHECK: + llvm.func @chains(!llvm.ptr {llvm.nest}, !llvm.ptr)
// CHECK-NEXT: clean
// CHECK-NEXT: fix: Remove the earlier llvm.nest
// CHECK: clean
llvm.func @chains(!llvm.ptr {llvm.nest}, !llvm.ptr {llvm.nest})

// -----
llvm.func @fine(!llvm.ptr {llvm.sret = i64, llvm.inreg, llvm.writeonly}, !llvm.ptr {llvm.readonly, llvm.inreg})
