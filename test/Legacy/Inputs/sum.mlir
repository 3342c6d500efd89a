// In syntax that MLIR 15 to 22 all read. It returns 0 + 1 + ... + 9.
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c10 = arith.constant 10 : index
  %zero = arith.constant 0 : i32
  %heap = memref.alloc(%c10) : memref<?xi32>
  %stack = memref.alloca() : memref<10xi32>
  scf.for %i = %c0 to %c10 step %c1 {
    %v = arith.index_cast %i : index to i32
    memref.store %v, %heap[%i] : memref<?xi32>
  }
  %shaped = memref.cast %heap : memref<?xi32> to memref<10xi32>
  memref.copy %shaped, %stack : memref<10xi32> to memref<10xi32>
  %sum = scf.for %i = %c0 to %c10 step %c1 iter_args(%s = %zero) -> i32 {
    %v = memref.load %stack[%i] : memref<10xi32>
    %t = arith.addi %s, %v : i32
    scf.yield %t : i32
  }
  memref.dealloc %heap : memref<?xi32>
  return %sum : i32
}
