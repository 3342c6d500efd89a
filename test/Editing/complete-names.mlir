// RUN: %python -m editing complete %s | FileCheck %s

!pair = !llvm.struct<(i32, i32)>
#one = 1 : i32
llvm.mlir.global @"größe 😀"() : i32
llvm.func @_Z3addii(i32, i32) -> i32

// A broken line above the cursor costs only its own type.
llvm.func @values(%a: i32, %p: !pair) {
  %sum = llvm.add %a, %a : i32
  %bad = llvm.mul %a,
  %wide = llvm.sext %sum : i32 to i64
  %odd = llvm.nonsense %a
  %use = llvm.add %‸
  // CHECK:      at %use
  // CHECK-NEXT: replaces «%»
  // CHECK-NEXT: «%odd»
  // CHECK-NEXT: «%wide» i64
  // CHECK-NEXT: «%bad»
  // CHECK-NEXT: «%sum» i32
  // CHECK-NEXT: «%p» !llvm.struct<(i32, i32)>
  // CHECK-NEXT: «%a» i32
  %later = llvm.mlir.addressof @g‸ : !llvm.ptr
  // CHECK-NEXT: at %later
  // CHECK-NEXT: replaces «@g»
  // CHECK-NEXT: «@"größe 😀"» llvm.mlir.global
  llvm.call @‸
  // CHECK-NEXT: at llvm.call
  // CHECK:      «@_Z3addii» add(int, int)
  // CHECK-NEXT: «@values» llvm.func
  llvm.br ^‸
  // CHECK-NEXT: at llvm.br
  // CHECK-NEXT: replaces «^»
  // CHECK-NEXT: «^below» (%x: i32)
^below(%x: i32):
  %c = llvm.mlir.constant(#o‸) : !‸
  // CHECK-NEXT: at %c
  // CHECK-NEXT: replaces «#o»
  // CHECK-NEXT: «#one» 1 : i32
  // CHECK:      «#llvm.linkage»
  // CHECK:      at %c
  // CHECK-NEXT: replaces «!»
  // CHECK-NEXT: «!pair» !llvm.struct<(i32, i32)>
  // CHECK:      «!llvm.ptr» LLVM pointer type
  // CHECK:      «!llvm.void»
  // CHECK:      «!gpu» dialect
  llvm.return // Not in a comment: %‸
  // CHECK:      at llvm.return
  // CHECK-NEXT: replaces nothing
}

// -----

gpu.module @device {
  gpu.func @kernel() kernel { gpu.return }
}
func.func @regions(%n: index) {
  scf.for %gone = %n to %n step %n {
    %hidden = arith.addi %n, %n : index
  }
  gpu.launch_func @device::@‸
  // CHECK-NEXT: at gpu.launch_func
  // CHECK-NEXT: replaces «@»
  // CHECK-NEXT: «@kernel» gpu.func
  %r = scf.for %i = %n to %n step %n iter_args(%acc = %n) -> index {
    scf.yield %‸
    // CHECK-NEXT: at scf.yield
    // CHECK-NEXT: replaces «%»
    // CHECK-NEXT: «%acc» index
    // CHECK-NEXT: «%i» index
    // CHECK-NEXT: «%n» index
    // CHECK-NOT:  «
