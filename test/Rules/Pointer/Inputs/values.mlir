// Following a pointer from value to value.

!pair = !llvm.struct<(ptr, ptr)>

llvm.func @casts(%p: !llvm.ptr {llvm.readonly}, %q: !llvm.ptr, %c: i1, %v: i64) {
  %either = llvm.select %c, %q, %p : i1, !llvm.ptr
  %far = llvm.addrspacecast %either : !llvm.ptr to !llvm.ptr<1>
  %masked = llvm.intr.ptrmask %far, %v : (!llvm.ptr<1>, i64) -> !llvm.ptr<1>
  llvm.br ^next(%q, %masked : !llvm.ptr, !llvm.ptr<1>)
^next(%other: !llvm.ptr, %same: !llvm.ptr<1>):
  llvm.store %v, %other : i64, !llvm.ptr
  llvm.store %v, %same : i64, !llvm.ptr<1> // breaks: readonly-written
  llvm.return
^unreachable:
  llvm.store %v, %p : i64, !llvm.ptr
  llvm.return
}

llvm.func @integers(%p: !llvm.ptr {llvm.readonly, llvm.nocapture}, %base: i64) -> i64 {
  %down = llvm.mlir.constant(-16 : i64) : i64
  %low = llvm.mlir.constant(15 : i64) : i64
  %address = llvm.ptrtoint %p : !llvm.ptr to i64
  %rounded = llvm.and %address, %down : i64
  %q = llvm.inttoptr %rounded : i64 to !llvm.ptr
  llvm.store %base, %q : i64, !llvm.ptr // breaks: readonly-written
  %bits = llvm.and %address, %low : i64
  %elsewhere = llvm.add %base, %bits : i64
  %r = llvm.inttoptr %elsewhere : i64 to !llvm.ptr
  llvm.store %base, %r : i64, !llvm.ptr
  %distance = llvm.sub %address, %base : i64
  llvm.return %distance : i64
}

llvm.func @fields(%p: !llvm.ptr {llvm.readonly, llvm.nocapture}, %q: !llvm.ptr, %v: i32) -> !pair {
  %0 = llvm.mlir.poison : !pair
  %1 = llvm.insertvalue %p, %0[0] : !pair
  %2 = llvm.insertvalue %q, %1[1] : !pair
  %first = llvm.extractvalue %2[0] : !pair
  %second = llvm.extractvalue %2[1] : !pair
  llvm.store %v, %first : i32, !llvm.ptr // breaks: readonly-written
  llvm.store %v, %second : i32, !llvm.ptr
  %replaced = llvm.insertvalue %q, %2[0] : !pair
  llvm.return %replaced : !pair
}

llvm.func @lanes(%p: !llvm.ptr {llvm.readonly}, %others: vector<2x!llvm.ptr>, %v: i32) {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %both = llvm.insertelement %p, %others[%zero : i32] : vector<2x!llvm.ptr>
  %swapped = llvm.shufflevector %both, %others [1, 0] : vector<2x!llvm.ptr>
  %a = llvm.extractelement %swapped[%zero : i32] : vector<2x!llvm.ptr>
  %b = llvm.extractelement %swapped[%one : i32] : vector<2x!llvm.ptr>
  llvm.store %v, %a : i32, !llvm.ptr
  llvm.store %v, %b : i32, !llvm.ptr // breaks: readonly-written
  llvm.return
}

// -----
func.func @unlowered(%a: memref<8xf32> {llvm.readonly}, %b: memref<8xf32>, %i: index, %c: i1) {
  %x = memref.load %a[%i] : memref<8xf32>
  memref.store %x, %b[%i] : memref<8xf32>
  %either = scf.if %c -> memref<8xf32> {
    scf.yield %a : memref<8xf32>
  } else {
    scf.yield %b : memref<8xf32>
  }
  %view = memref.subview %either[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1]>>
  memref.store %x, %view[%i] : memref<4xf32, strided<[1]>> // breaks: readonly-written
  func.call @fill(%a, %x, %i) : (memref<8xf32>, f32, index) -> () // breaks: readonly-written
  return
}
func.func @fill(%a: memref<8xf32>, %x: f32, %i: index) {
  memref.store %x, %a[%i] : memref<8xf32>
  return
}
