// Following a pointer through callees.

!pair = !llvm.struct<(ptr, ptr)>

llvm.func weak @replaceable(%p: !llvm.ptr) {
  llvm.store %p, %p : !llvm.ptr, !llvm.ptr
  llvm.return
}
llvm.func linkonce_odr @inline(%p: !llvm.ptr) {
  llvm.store %p, %p : !llvm.ptr, !llvm.ptr
  llvm.return
}
llvm.func @own_copy(%p: !llvm.ptr {llvm.byval = i64}) {
  llvm.store %p, %p : !llvm.ptr, !llvm.ptr
  llvm.return
}
llvm.func @variadic(%n: i32, ...) {
  llvm.return
}
llvm.func @linkage(%p: !llvm.ptr {llvm.readonly, llvm.nocapture}, %f: !llvm.ptr, %n: i32) {
  llvm.call @replaceable(%p) : (!llvm.ptr) -> ()
  llvm.call @inline(%p) : (!llvm.ptr) -> () // breaks: readonly-written nocapture-escapes
  llvm.call @own_copy(%p) : (!llvm.ptr) -> ()
  llvm.call @variadic(%n, %p) vararg(!llvm.func<void (i32, ...)>) : (i32, !llvm.ptr) -> ()
  llvm.call %f(%p) : !llvm.ptr, (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @even(%p: !llvm.ptr {llvm.readonly}, %q: !llvm.ptr) {
  llvm.call @odd(%q, %p) : (!llvm.ptr, !llvm.ptr) -> () // breaks: readonly-written
  llvm.return
}
llvm.func @odd(%p: !llvm.ptr, %q: !llvm.ptr) {
  %v = llvm.mlir.constant(0 : i8) : i8
  llvm.store %v, %p : i8, !llvm.ptr
  llvm.call @even(%p, %q) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}
llvm.func @endless(%p: !llvm.ptr {llvm.readnone, llvm.nocapture}) -> !llvm.ptr {
  %q = llvm.call @endless(%p) : (!llvm.ptr) -> !llvm.ptr
  llvm.return %q : !llvm.ptr
}

llvm.func @swap(%both: !pair) -> !pair {
  %first = llvm.extractvalue %both[0] : !pair
  %second = llvm.extractvalue %both[1] : !pair
  %0 = llvm.insertvalue %first, %both[1] : !pair
  %1 = llvm.insertvalue %second, %0[0] : !pair
  llvm.return %1 : !pair
}
llvm.func @declared(!llvm.ptr {llvm.returned}) -> !llvm.ptr
llvm.func @results(%p: !llvm.ptr {llvm.readonly, llvm.nocapture}, %others: !pair, %v: i8) -> !llvm.ptr {
  %both = llvm.insertvalue %p, %others[0] : !pair
  %swapped = llvm.call @swap(%both) : (!pair) -> !pair
  %other = llvm.extractvalue %swapped[0] : !pair
  %same = llvm.extractvalue %swapped[1] : !pair
  llvm.store %v, %other : i8, !llvm.ptr
  llvm.store %v, %same : i8, !llvm.ptr // breaks: readonly-written
  %back = llvm.call @declared(%p) : (!llvm.ptr) -> !llvm.ptr
  llvm.return %back : !llvm.ptr // breaks: nocapture-escapes
}

llvm.func @construct(%this: !llvm.ptr, %p: !llvm.ptr) {
  llvm.store %p, %this : !llvm.ptr, !llvm.ptr
  llvm.return
}
llvm.func @delegate(%p: !llvm.ptr, %this: !llvm.ptr) {
  llvm.call @construct(%this, %p) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @box(%p: !llvm.ptr, %n: i64) -> !llvm.ptr {
  %box = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  llvm.call @construct(%box, %p) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return %box : !llvm.ptr
}
llvm.func @owners(%p: !llvm.ptr {llvm.nocapture}, %out: !llvm.ptr, %n: i64) -> !llvm.ptr {
  %local = llvm.alloca %n x !llvm.ptr : (i64) -> !llvm.ptr
  llvm.call @delegate(%p, %local) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.call @delegate(%p, %out) : (!llvm.ptr, !llvm.ptr) -> () // breaks: nocapture-escapes
  %dropped = llvm.call @box(%p, %n) : (!llvm.ptr, i64) -> !llvm.ptr
  %kept = llvm.call @box(%p, %n) : (!llvm.ptr, i64) -> !llvm.ptr // breaks: nocapture-escapes
  llvm.return %kept : !llvm.ptr
}

llvm.func @peek(%p: !llvm.ptr) {
  %v = llvm.load volatile %p : !llvm.ptr -> i8
  llvm.return
}
llvm.func @order(%early: !llvm.ptr {llvm.writeonly}, %late: !llvm.ptr {llvm.writeonly}, %v: i8) {
  llvm.call @peek(%early) : (!llvm.ptr) -> () // breaks: writeonly-read
  llvm.store %v, %late : i8, !llvm.ptr
  llvm.call @peek(%late) : (!llvm.ptr) -> ()
  llvm.return
}

// -----
// This is another @inline.
llvm.func @inline(!llvm.ptr)
llvm.func @apart(%p: !llvm.ptr {llvm.readonly}) {
  llvm.call @inline(%p) : (!llvm.ptr) -> ()
  llvm.return
}
