// RUN: %python -m editing complete %s | FileCheck %s

llvm.mlir.global ‸
// CHECK-LABEL: at llvm.mlir.global
// CHECK:       «internal»
// CHECK:       «constant»

llvm.func @"größe"(%a: ‸) attributes {no_in‸}
// CHECK-LABEL: at llvm.func
// CHECK:       «i32»
// CHECK:       «!llvm.ptr»
// CHECK-LABEL: at llvm.func
// CHECK-NEXT:  replaces «no_in»
// CHECK:       «no_inline» of llvm.func
// CHECK:       «target_features» of llvm.func

func.func @ops(%a: i32) {
  %0 = arith.ad‸
  // CHECK-LABEL: at %0
  // CHECK-NEXT:  replaces «arith.ad»
  // CHECK-NOT:   llvm.
  // CHECK:       «arith.addi» integer addition operation Performs N-bit addition
  ‸
  // CHECK-LABEL: at ‸
  // CHECK:       «return»
  // CHECK:       «llvm.add»
  // CHECK:       «scf» dialect
  %1 = "llvm.su‸"(%a, %a) : (i32, i32) -> i32
  // CHECK-LABEL: at %1
  // CHECK-NEXT:  replaces «llvm.su»
  // CHECK:       «llvm.sub»
  return
}

// -----

func.func @keywords(%a: i32, %p: !llvm.ptr) {
  %broken = arith.addi %a
  %2 = arith.cmpi ‸
  // CHECK-LABEL: at %2
  // CHECK:       «slt»
}

llvm.func @more(%a: i32, %p: !llvm.ptr) {
  %3 = llvm.icmp "‸" %a, %a : i32
  // CHECK-LABEL: at %3
  // CHECK-NEXT:  replaces «»
  // CHECK-NEXT:  «eq»
  %4 = llvm.load %p {‸} : !llvm.ptr -> i32
  // CHECK-LABEL: at %4
  // CHECK:       «alignment» of llvm.load
  %5 = llvm.mlir.undef : !async.‸
  // CHECK-LABEL: at %5
  // CHECK-NOT:   !llvm
  // CHECK:       «!async.token»

  ‸
  // CHECK-LABEL: at ‸
  // CHECK:       «llvm.add»
