// An op that cannot be read hides nothing beside it or inside it.
// RUN: %findings %s | FileCheck --implicit-check-not='{{^[0-9]+: }}' %s

// CHECK: [[@LINE+1]]: information unknown-dialect «shop.func»: dialect 'shop' is not registered
shop.func public @kernel(%p: !llvm.ptr {shop.align = 16}, %n: i32, %m: vector<4xi1>) -> i32 {
  %a, %b = shop.split %n into halves : i32
  %pair:2 = shop.twice %a
  %sum = llvm.add %pair#1, %b : i32
  %r = shop.loop %i = %a to %sum carrying(%c = %b) {
    // CHECK: [[@LINE+1]]: error masked-alignment «3»
    %v = llvm.intr.masked.load %p, %m {alignment = 3 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
    %next = arith.addi %c, %i : i32
    // CHECK: [[@LINE+1]]: error translation «"llvm.squareroot"»
    %w = llvm.call_intrinsic "llvm.squareroot"(%v) : (vector<4xf32>) -> vector<4xf32>
    yield %next
  } otherwise {
    scf.yield %c : i32
  }
  return %r
}

// -----
// A value's uses must still agree, and a name must still exist.
llvm.func @g()
llvm.func @f(%x: i32) {
  %0 = shop.make %x
  %1 = llvm.add %0, %x : i32
  // CHECK: [[@LINE+1]]: error syntax «%0»: use of value '%0' expects different type
  %2 = llvm.fneg %0 : f32
  shop.region {
    llvm.call @g() : () -> ()
    // CHECK: [[@LINE+1]]: error verifier «@gone»
    llvm.call @gone() : () -> ()
  }
  llvm.return
}

// -----
// What goes into a stand-in is used, and nothing is known of how.
llvm.func @f(%p: !llvm.ptr {llvm.readonly}, %x: i32) {
  %used = llvm.inline_asm "", "=r" : () -> i32
  shop.write %used to %p
  %q = shop.same %p
  llvm.store %x, %q : i32, !llvm.ptr
  shop.branch %x, ^next(%x : i32), ^last
^next(%y: i32):
  // CHECK: [[@LINE+1]]: warning readonly-written «llvm.store»
  llvm.store %y, %p : i32, !llvm.ptr
  shop.stop
^last:
  llvm.return
}

// -----
// One mistake gets one error, and two get two.
llvm.func @f(%p: !llvm.ptr, %m: vector<4xi1>, %x: i32) {
  // CHECK: [[@LINE+1]]: error syntax «gpu.from_a_fork»
  %0 = gpu.from_a_fork %x : i32
  %1 = llvm.add %0, %x : i32
  // CHECK: [[@LINE+1]]: error syntax «%x»: expected ','
  %2 = llvm.add %1 %x : i32
  // CHECK: [[@LINE+1]]: error masked-alignment «3»
  %3 = llvm.intr.masked.load %p, %m {alignment = 3 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
  // CHECK: [[@LINE+1]]: error syntax «%gone»
  %4 = llvm.add %2, %gone : i32
  %5 = llvm.add %4, %gone : i32
  llvm.return
}

// -----
// Unknown types and attributes may be anything.
#space = #shop.shelf<1>
!row = memref<4x!shop.item, #space>
func.func @f(%p: !shop.ref<i32>, %v: i32, %row: !row, %m: memref<4xf32, #shop.layout, #shop.shelf<2>>, %i: index) {
  "omp.atomic.write"(%p, %v) : (!shop.ref<i32>, i32) -> ()
  %0 = memref.load %row[%i] : !row
  %1 = omp.map.info var_ptr(%p : !shop.ref<i32>, i32) map_clauses(to) capture(ByRef) -> !shop.ref<i32>
  scf.for %j = %i to %i step %i {
    %2 = shop.index %j
    %3 = arith.addi %2, %j : index
  }
  return
}

// -----
llvm.func @callee(%p: !llvm.ptr) {
  llvm.return
}
llvm.func @f(%p: !llvm.ptr {llvm.readonly}, %x: i32) {
  "shop.region"() ({
    llvm.call @callee(%p) : (!llvm.ptr) -> ()
  }) : () -> ()
  // CHECK: [[@LINE+1]]: warning readonly-written «llvm.store»
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.return
}

// -----
// A symbol may be an unknown op's, and a region may hide the names around it.
shop.global @table : i32
llvm.mlir.global @made() : i32 {
  %0 = shop.constant 1
  llvm.return %0 : i32
}
llvm.func @f(%x: i32) {
  %0 = llvm.mlir.addressof @table : !llvm.ptr
  %1 = llvm.mlir.addressof @made : !llvm.ptr
  shop.isolated {
    %1 = llvm.mlir.zero : i32
  }
  llvm.return
}

// -----
shop.mall {
  module {
    llvm.func @f() {
      nvvm.barrier
      shop.split() attributes {n = 1}
      default {
        nvvm.barrier
      }
      part0(%x: i32) width(4) {
        // CHECK: [[@LINE+2]]: hint asm-unchecked
        // CHECK: [[@LINE+1]]: error asm-operand-ref
        llvm.inline_asm has_side_effects "nop $1", "r" %x : (i32) -> ()
      } : () -> ()
      llvm.return
    }
  }
}

// -----
// Where it is unclear what an op defines, nothing after it is blamed.
llvm.func @f(%x: i32) -> i32 {
  // CHECK: [[@LINE+1]]: error syntax
  %1x = llvm.add %x, %x : i32
  llvm.return %1 : i32
}

// -----
omp.private {type = private} @copy : i32 init {
^bb0(%from: !llvm.ptr, %to: !llvm.ptr):
  shop.copy %from to %to
  omp.yield(%to : !llvm.ptr)
}
llvm.func @f(%p: !llvm.ptr) {
  omp.parallel private(@copy %p -> %own : !llvm.ptr) {
    omp.terminator
  }
  llvm.return
}
// CHECK: end
