// RUN: cp %s %t && mlir-llvm-lsp check --fix %t | count 0
// RUN: mlir-translate --mlir-to-llvmir %t | FileCheck %s
// RUN: cp %t %t.once && mlir-llvm-lsp check --fix %t && cmp %t %t.once

!node = !llvm.struct<"node", (i32, ptr<struct<"node">>, array<4xi16>)>
!link = type !llvm.ptr<!node>

// CHECK: %node = type { i32, ptr, [4 x i16] }
// CHECK: @shared = internal addrspace(3) global i64 0
llvm.mlir.global internal @shared(0 : i64) {addr_space = 3 : i32} : i64

// CHECK-LABEL: define ptr @memory(ptr %0, ptr addrspace(1) %1, i64 %2)
llvm.func @memory(%pp: !llvm.ptr<ptr<f32, 5>>, %g: !llvm.ptr<vector<4xf16>, 1>, %n: i64) -> !llvm.ptr<i8, 0> {
  // CHECK: load ptr addrspace(5), ptr %0
  %p = llvm.load %pp : !llvm.ptr<ptr<f32, 5>>
  // CHECK: load volatile float, ptr addrspace(5) %4, align 16
  %x = llvm.load volatile %p {alignment = 16 : i64} : !llvm.ptr<f32, 5>
  // CHECK: getelementptr float, ptr addrspace(5) %4, i64 %2
  %q = llvm.getelementptr %p[%n]
      : (!llvm.ptr<f32, 5>, i64) -> !llvm.ptr<f32, 5> loc("a.c":1:1)
  // CHECK: store float %5, ptr addrspace(5) %6
  llvm.store %x, %q : !llvm.ptr<f32, 5>
  // CHECK: load <4 x half>, ptr addrspace(1) %1
  %v = llvm.load %g : !llvm.ptr<vector<4xf16>, 1>
  %shared = llvm.mlir.addressof @shared : !llvm.ptr<i64, 3>
  // CHECK: store i64 %2, ptr addrspace(3) @shared
  llvm.store %n, %shared : i64, !llvm.ptr<i64, 3>
  // CHECK: atomicrmw add ptr addrspace(3) @shared, i64 %2
  %old = llvm.atomicrmw add %shared, %n monotonic : i64
  // CHECK: cmpxchg ptr addrspace(3) @shared, i64 %8, i64 %2
  %pair = llvm.cmpxchg %shared, %old, %n acq_rel monotonic : i64
  // CHECK: alloca ptr, i64 %2
  %slot = llvm.alloca %n x !llvm.ptr<i8> : (i64) -> !llvm.ptr<ptr<i8>>
  // CHECK: ret ptr null
  %null = llvm.mlir.null : !llvm.ptr<i8>
  llvm.return %null : !llvm.ptr<i8>
}

// CHECK-LABEL: define i16 @fields(
llvm.func @fields(%list: !link, %i: i64) -> i16 {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %two = llvm.mlir.constant(2 : i32) : i32
  // CHECK: getelementptr %node, ptr %0, i32 0, i32 2, i64 %1
  %p = llvm.getelementptr %list[%zero, %two, %i] : (!link, i32, i32, i64) -> !llvm.ptr<i16>
  // CHECK: load %node, ptr %0
  %whole = llvm.load %list : !link
  %x = llvm.load %p : !llvm.ptr<i16>
  llvm.return %x : i16
}

// CHECK-LABEL: define void @lanes(<4 x ptr> %0, <2 x ptr addrspace(1)> %1, i64 %2)
llvm.func @lanes(%a: !llvm.vec<4 x ptr<f64>>, %b: vector<2x!llvm.ptr<i8, 1>>, %i: i64) {
  // CHECK: getelementptr double, <4 x ptr> %0, i64 %2
  %0 = llvm.getelementptr %a[%i] : (!llvm.vec<4 x ptr<f64>>, i64) -> !llvm.vec<4 x ptr<f64>>
  // CHECK: getelementptr i8, <2 x ptr addrspace(1)> %1, i64 %2
  %1 = llvm.getelementptr %b[%i] : (vector<2x!llvm.ptr<i8, 1>>, i64) -> vector<2x!llvm.ptr<i8, 1>>
  llvm.return
}

// CHECK-LABEL: define void @generic(ptr sret({ i8, double }) %0, ptr noalias %1, i32 %2)
llvm.func @generic(%out: !llvm.ptr<struct<(i8, f64)>> {llvm.sret}, %p: !llvm.ptr<i16> {llvm.noalias = true}, %n: i32) {
  // CHECK: alloca double, i32 %2
  %0 = "llvm.alloca"(%n) : (i32) -> !llvm.ptr<f64>
  // CHECK: getelementptr i16, ptr %1, i32 7
  %1 = "llvm.getelementptr"(%p) <{rawConstantIndices = array<i32: 7>}> : (!llvm.ptr<i16>) -> !llvm.ptr<i16>
  // CHECK: load i16, ptr %5
  %2 = "llvm.load"(%1) : (!llvm.ptr<i16>) -> i16
  llvm.return
}
