// RUN: %findings %s | %exactly %s

// Silent: none of these regions runs.
func.func @never(%v: f32, %m: memref<4xf32>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %false = arith.constant false
  affine.for %i = 4 to 4 { memref.store %v, %m[%c4] : memref<4xf32> }
  affine.for %i = 4 to %c4 { memref.store %v, %m[%c4] : memref<4xf32> }
  scf.parallel (%i) = (%c4) to (%c4) step (%c1) { memref.store %v, %m[%i] : memref<4xf32> }
  scf.parallel (%i, %j) = (%c1, %c4) to (%c4, %c1) step (%c1, %c1) { memref.store %v, %m[%c4] : memref<4xf32> }
  scf.forall (%i) in (0) { memref.store %v, %m[%c4] : memref<4xf32> }
  %end = affine.min affine_map<(d0) -> (d0, 8)>(%c4)
  scf.for %i = %c4 to %end step %c1 { memref.store %v, %m[%i] : memref<4xf32> }
  affine.if affine_set<(d0) : (3 - d0 >= 0)>(%c4) { memref.store %v, %m[%c4] : memref<4xf32> }
  scf.while : () -> () { scf.condition(%false) } do {
    memref.store %v, %m[%c4] : memref<4xf32>
    scf.yield
  }
  return
}

func.func @cases(%v: f32, %m: memref<4xf32>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.index_switch %c1
  case 0 {
    memref.store %v, %m[%c4] : memref<4xf32>
    scf.yield
  }
  case 1 {
    memref.store %v, %m[%c4] : memref<4xf32>
// CHECK: [[@LINE-1]]: warning access-out-of-bounds «%c4»: this writes at index 4
    scf.yield
  }
  default {
    memref.store %v, %m[%c4] : memref<4xf32>
  }
  return
}

func.func @affine(%v: f32, %m: memref<4xf32>, %square: memref<4x4xf32>) {
  affine.for %i = 0 to 4 {
    affine.store %v, %m[3 - %i] : memref<4xf32>
    affine.store %v, %m[%i + 1] : memref<4xf32>
// CHECK: [[@LINE-1]]: warning access-out-of-bounds «%m»: in the loop's last iteration this writes at index 4 of dimension 0
    %x = affine.load %square[0, %i floordiv 2 - 1] : memref<4x4xf32>
// CHECK: [[@LINE-1]]: warning access-out-of-bounds «%square»: in the loop's first iteration this reads at index -1 of dimension 1
    %twice = affine.apply affine_map<(d0) -> (d0 * 2)>(%i)
    memref.store %x, %m[%twice] : memref<4xf32>
// CHECK: [[@LINE-1]]: warning access-out-of-bounds «%twice»: in the loop's last iteration this writes at index 6
    affine.if affine_set<(d0) : (2 - d0 >= 0)>(%i) { affine.store %v, %m[%i + 1] : memref<4xf32> }
  }
  return
}

// The path has the GEP that moves a pointer round its loop.
llvm.func @walk() {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %four = llvm.mlir.constant(4 : i32) : i32
  %a = llvm.alloca %four x i32 : (i32) -> !llvm.ptr
  llvm.br ^loop(%zero, %a : i32, !llvm.ptr)
^loop(%i: i32, %p: !llvm.ptr):
  llvm.store %i, %p : i32, !llvm.ptr
// CHECK: [[@LINE-1]]: warning access-out-of-bounds «%p»: in the loop's last iteration this writes bytes 16 to 19
// CHECK-NEXT: «llvm.alloca»: the object
// CHECK-NEXT: «llvm.getelementptr»: this moves the address
  %q = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %next = llvm.add %i, %one : i32
  %more = llvm.icmp "ult" %i, %four : i32
  llvm.cond_br %more, ^loop(%next, %q : i32, !llvm.ptr), ^done
^done:
  llvm.return
}
