// What counts as a read, a write or an escape.

llvm.func @atomics(%p: !llvm.ptr {llvm.readonly}, %v: i32) {
  %0 = llvm.load volatile %p : !llvm.ptr -> i32
  %1 = llvm.load %p atomic seq_cst {alignment = 4 : i64} : !llvm.ptr -> i32
  %2 = llvm.atomicrmw add %p, %v monotonic : !llvm.ptr, i32 // breaks: readonly-written
  %3 = llvm.cmpxchg %p, %v, %v monotonic monotonic : !llvm.ptr, i32 // breaks: readonly-written
  llvm.return
}

llvm.func @vectors(%p: !llvm.ptr {llvm.readonly}, %i: vector<4xi32>, %m: vector<4xi1>, %n: i32) {
  %all = llvm.getelementptr %p[%i] : (!llvm.ptr, vector<4xi32>) -> vector<4x!llvm.ptr>, i32
  %v = llvm.intr.masked.gather %all, %m {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>) -> vector<4xi32>
  llvm.intr.masked.scatter %v, %all, %m {alignment = 4 : i32} : vector<4xi32>, vector<4xi1> into vector<4x!llvm.ptr> // breaks: readonly-written
  llvm.intr.masked.store %v, %p, %m {alignment = 4 : i32} : vector<4xi32>, vector<4xi1> into !llvm.ptr // breaks: readonly-written
  "llvm.intr.masked.compressstore"(%v, %p, %m) : (vector<4xi32>, !llvm.ptr, vector<4xi1>) -> () // breaks: readonly-written
  "llvm.intr.vp.store"(%v, %p, %m, %n) : (vector<4xi32>, !llvm.ptr, vector<4xi1>, i32) -> () // breaks: readonly-written
  llvm.return
}

llvm.func @vector_as_value(%p: !llvm.ptr {llvm.readonly, llvm.nocapture}, %out: !llvm.ptr, %i: vector<4xi32>, %m: vector<4xi1>) {
  %all = llvm.getelementptr %p[%i] : (!llvm.ptr, vector<4xi32>) -> vector<4x!llvm.ptr>, i32
  llvm.intr.masked.store %all, %out, %m {alignment = 8 : i32} : vector<4x!llvm.ptr>, vector<4xi1> into !llvm.ptr // breaks: nocapture-escapes
  llvm.return
}

llvm.func @by_name(%p: !llvm.ptr {llvm.readonly}, %q: !llvm.ptr, %n: i64) {
  %no = llvm.mlir.constant(false) : i1
  llvm.call_intrinsic "llvm.memcpy"(%q, %p, %n, %no) : (!llvm.ptr, !llvm.ptr, i64, i1) -> ()
  llvm.call_intrinsic "llvm.memcpy"(%p, %q, %n, %no) : (!llvm.ptr, !llvm.ptr, i64, i1) -> () // breaks: readonly-written
  llvm.return
}

llvm.func @asm(%p: !llvm.ptr {llvm.readonly}, %q: !llvm.ptr) {
  %0 = llvm.inline_asm has_side_effects operand_attrs = [{elementtype = i32}, {elementtype = i32}] "", "=r,=*m,*m" %q, %p : (!llvm.ptr, !llvm.ptr) -> i32
  %1 = llvm.inline_asm has_side_effects operand_attrs = [{elementtype = i32}, {elementtype = i32}] "", "=r,=*m,*m" %p, %q : (!llvm.ptr, !llvm.ptr) -> i32 // breaks: readonly-written
  llvm.inline_asm has_side_effects "", "r,~{memory}" %p : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @hints(%p: !llvm.ptr {llvm.readnone}, %q: !llvm.ptr) -> i1 {
  "llvm.intr.prefetch"(%p) <{cache = 1 : i32, hint = 3 : i32, rw = 1 : i32}> : (!llvm.ptr) -> ()
  %same = llvm.icmp "eq" %p, %q : !llvm.ptr
  llvm.return %same : i1
}

llvm.func @increment(%p: !llvm.ptr {llvm.writeonly}, %c: i1) {
  llvm.br ^loop
^loop:
  %v = llvm.load %p : !llvm.ptr -> i32 // breaks: writeonly-read
  llvm.br ^latch
^latch:
  llvm.store %v, %p : i32, !llvm.ptr
  llvm.cond_br %c, ^loop, ^exit
^exit:
  llvm.return
}

llvm.func @fill_then_read(%p: !llvm.ptr {llvm.writeonly}, %v: i32, %c: i1) -> i32 {
  llvm.br ^loop
^loop:
  llvm.cond_br %c, ^exit, ^body
^exit:
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.return %r : i32
^body:
  llvm.store %v, %p : i32, !llvm.ptr
  llvm.br ^loop
}

llvm.func @__cxa_throw(!llvm.ptr, !llvm.ptr, !llvm.ptr)
llvm.func @__cxa_allocate_exception(i64) -> !llvm.ptr
llvm.func @thrown(%p: !llvm.ptr {llvm.nocapture}, %type: !llvm.ptr, %n: i64) {
  %exception = llvm.call @__cxa_allocate_exception(%n) : (i64) -> !llvm.ptr
  llvm.store %p, %exception : !llvm.ptr, !llvm.ptr // breaks: nocapture-escapes
  llvm.call @__cxa_throw(%exception, %type, %type) : (!llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
  llvm.unreachable
}

llvm.func @personality(...) -> i32
llvm.func @resumed(%p: !llvm.ptr {llvm.nocapture}, %pad: !llvm.struct<(ptr, i32)>) attributes {personality = @personality} {
  %exception = llvm.insertvalue %p, %pad[0] : !llvm.struct<(ptr, i32)>
  llvm.resume %exception : !llvm.struct<(ptr, i32)> // breaks: nocapture-escapes
}
