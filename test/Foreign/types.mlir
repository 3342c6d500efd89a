// A type or an attribute of an unknown dialect is always reported.
// RUN: %findings %s | %exactly %s

// CHECK: [[@LINE+1]]: information unknown-dialect «!shop.item»: dialect 'shop' is not registered
llvm.func @f() attributes {a = !shop.item, b = #shop.price<#lvm.zero>, c = "!depot.crate"} {
  llvm.return // !depot.crate
}
// CHECK: [[@LINE+1]]: information unknown-dialect «#yard»: dialect 'yard' is not registered
#unused = #yard<shed>
// This is near to `llvm`, which has no such type.
// CHECK: [[@LINE+1]]: information unknown-dialect «!lvm.volume»
func.func private @g(!lvm.volume)

// -----
// A slip is an error.
llvm.func @f(%p: !llvm.ptr) {
  // CHECK: [[@LINE+1]]: error syntax «!struct»: '!struct' is in no known dialect; did you mean '!llvm.struct'?
  %0 = llvm.load %p : !llvm.ptr -> !struct<(i32, i32)>
  llvm.return
}

// -----
// CHECK: [[@LINE+1]]: error syntax «!lvm.ptr»: {{.*}} did you mean '!llvm.ptr'?
llvm.func @f(%p: !lvm.ptr) {
  llvm.return
}

// -----
// CHECK: [[@LINE+1]]: error syntax «!llmv.array»: {{.*}} did you mean '!llvm.array'?
!row = !llmv.array<4 x i32>
llvm.mlir.global external @g() : !row

// -----
llvm.func @f(%x: f32) {
  // CHECK: [[@LINE+1]]: error syntax «#fastmath»: {{.*}} did you mean '#llvm.fastmath'?
  %0 = llvm.fneg %x {fastmathFlags = #fastmath<fast>} : f32
  llvm.return
}
