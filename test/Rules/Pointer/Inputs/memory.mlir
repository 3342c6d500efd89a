// Following a pointer through local slots, and telling where it outlives the call.

!record = !llvm.struct<(i32, ptr, ptr)>

llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.func @advance(!llvm.ptr)

llvm.func @reassigned(%p: !llvm.ptr {llvm.readonly}, %q: !llvm.ptr, %n: i32, %c: i1) {
  %slot = llvm.alloca %n x !llvm.ptr : (i32) -> !llvm.ptr
  llvm.store %p, %slot : !llvm.ptr, !llvm.ptr
  llvm.cond_br %c, ^other, ^join
^other:
  llvm.store %q, %slot : !llvm.ptr, !llvm.ptr
  %a = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  llvm.store %n, %a : i32, !llvm.ptr
  llvm.br ^join
^join:
  %b = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  llvm.store %n, %b : i32, !llvm.ptr // breaks: readonly-written
  llvm.call @advance(%slot) : (!llvm.ptr) -> ()
  %d = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  llvm.store %n, %d : i32, !llvm.ptr
  llvm.return
}

llvm.func @copied(%p: !llvm.ptr {llvm.readonly}, %q: !llvm.ptr, %n: i32) {
  %size = llvm.mlir.constant(24 : i64) : i64
  %from = llvm.alloca %n x !record : (i32) -> !llvm.ptr
  %to = llvm.alloca %n x !record : (i32) -> !llvm.ptr
  %first = llvm.getelementptr %from[0, 1] : (!llvm.ptr) -> !llvm.ptr, !record
  %second = llvm.getelementptr %from[16] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %q, %first : !llvm.ptr, !llvm.ptr
  llvm.store %p, %second : !llvm.ptr, !llvm.ptr
  "llvm.intr.memcpy"(%to, %from, %size) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %whole = llvm.load %to : !llvm.ptr -> !record
  %a = llvm.extractvalue %whole[1] : !record
  %b = llvm.extractvalue %whole[2] : !record
  llvm.store %n, %a : i32, !llvm.ptr
  llvm.store %n, %b : i32, !llvm.ptr // breaks: readonly-written
  llvm.return
}

llvm.func @stored(%p: !llvm.ptr {llvm.nocapture}, %out: !llvm.ptr, %copy: !llvm.ptr {llvm.byval = !record}, %n: i32) {
  llvm.store %p, %copy : !llvm.ptr, !llvm.ptr
  %slot = llvm.alloca %n x !llvm.ptr : (i32) -> !llvm.ptr
  llvm.store %out, %slot : !llvm.ptr, !llvm.ptr
  %again = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  llvm.store %p, %again : !llvm.ptr, !llvm.ptr // breaks: nocapture-escapes
  %inner = llvm.load %out : !llvm.ptr -> !llvm.ptr
  %old = llvm.atomicrmw xchg %inner, %p monotonic : !llvm.ptr, !llvm.ptr // breaks: nocapture-escapes
  %compared = llvm.cmpxchg %out, %p, %old monotonic monotonic : !llvm.ptr, !llvm.ptr
  llvm.return
}

llvm.func @heap(%p: !llvm.ptr {llvm.nocapture}, %n: i64) -> !llvm.ptr {
  %scratch = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  llvm.store %p, %scratch : !llvm.ptr, !llvm.ptr
  llvm.call @free(%scratch) : (!llvm.ptr) -> ()
  %node = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  llvm.store %p, %node : !llvm.ptr, !llvm.ptr // breaks: nocapture-escapes
  llvm.return %node : !llvm.ptr
}

// MLIR cannot say how large an opaque struct is, and must not be asked.
func.func @opaque(%p: !llvm.ptr {llvm.readonly}, %n: i32) {
  %slot = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  %at = llvm.getelementptr %slot[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<"o", opaque>
  llvm.store %p, %at : !llvm.ptr, !llvm.ptr
  return
}
