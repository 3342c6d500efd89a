// RUN: %findings %s | %exactly %s

llvm.mlir.global internal constant @table(dense<1> : tensor<4xi32>) : !llvm.array<4 x i32>
llvm.func @strcpy(!llvm.ptr, !llvm.ptr) -> !llvm.ptr
llvm.func @set(%p: !llvm.ptr, %v: i32) {
  llvm.store %v, %p : i32, !llvm.ptr
  llvm.return
}
llvm.func @set_if(%p: !llvm.ptr, %v: i32, %c: i1) {
  scf.if %c {
    llvm.store %v, %p : i32, !llvm.ptr
  }
  llvm.return
}
llvm.func @f(%i: i32, %text: !llvm.ptr, %c: i1) {
  %t = llvm.mlir.addressof @table : !llvm.ptr
  %p = llvm.getelementptr %t[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %old = llvm.atomicrmw add %p, %i monotonic : !llvm.ptr, i32
// CHECK: [[@LINE-1]]: warning constant-written «%p»: this writes to @table, a constant, which traps or is optimised away
  %copy = llvm.call @strcpy(%t, %text) : (!llvm.ptr, !llvm.ptr) -> !llvm.ptr
// CHECK: [[@LINE-1]]: warning constant-written «%t»: this writes to @table, a constant, which traps or is optimised away
  llvm.call @set(%p, %i) : (!llvm.ptr, i32) -> ()
// CHECK: [[@LINE-1]]: warning constant-written «llvm.call»: the call to @set writes to @table, a constant, which traps or is optimised away
// CHECK: note {{[0-9]+}} «llvm.mlir.global»: the object
// CHECK: note {{[0-9]+}} «llvm.store»: @set writes it here
  llvm.call @set_if(%p, %i, %c) : (!llvm.ptr, i32, i1) -> ()
  llvm.return
}

// -----

// A sum that is never started.
llvm.func @f(%c: i1) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %sum = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %sum : !llvm.ptr
  llvm.br ^loop
^loop:
  %old = llvm.load %sum : !llvm.ptr -> i32
// CHECK: [[@LINE-1]]: warning uninitialised-read «%sum»: this reads bytes of %sum that nothing can have written when it first runs
  %new = llvm.add %old, %one : i32
  llvm.store %new, %sum : i32, !llvm.ptr
  llvm.cond_br %c, ^loop, ^done
^done:
  llvm.return
}

// -----

llvm.func @f(%n: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %sum = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  scf.for %i = %one to %n step %one : i32 {
    %old = llvm.load %sum : !llvm.ptr -> i32
// CHECK: [[@LINE-1]]: warning uninitialised-read «%sum»: this reads bytes of %sum that nothing can have written when it first runs
    %new = llvm.add %old, %i : i32
    llvm.store %new, %sum : i32, !llvm.ptr
  }
  llvm.return
}

// -----

// The other field is the one that was set.
llvm.func @f() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %pair = llvm.alloca %one x !llvm.struct<(i32, i32)> : (i32) -> !llvm.ptr
  llvm.store %one, %pair : i32, !llvm.ptr
  %second = llvm.getelementptr %pair[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i32)>
  %v = llvm.load %second : !llvm.ptr -> i32
// CHECK: [[@LINE-1]]: warning uninitialised-read «%second»: this reads bytes of %pair that nothing can have written when it first runs
  llvm.return %v : i32
}

// -----

llvm.func @bump(%p: !llvm.ptr) {
  %old = llvm.load %p : !llvm.ptr -> i32
  %new = llvm.add %old, %old : i32
  llvm.store %new, %p : i32, !llvm.ptr
  llvm.return
}
llvm.func @f() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.call @bump(%a) : (!llvm.ptr) -> ()
// CHECK: [[@LINE-1]]: warning uninitialised-read «llvm.call»: the call to @bump reads bytes of %a that nothing can have written
// CHECK: note {{[0-9]+}} «llvm.alloca»: the object
// CHECK: note {{[0-9]+}} «llvm.load»: @bump reads it here
  llvm.return
}

// -----

// Silent: a slot that escapes, a bit field, a copy of padding, and a read from the second round on.
llvm.func @f(%p: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %given = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %given, %p : !llvm.ptr, !llvm.ptr
  %a = llvm.load %given : !llvm.ptr -> i32
  %bits = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %word = llvm.load %bits : !llvm.ptr -> i32
  %set = llvm.or %word, %one : i32
  llvm.store %set, %bits : i32, !llvm.ptr
  %empty = llvm.alloca %one x !llvm.struct<(i8)> : (i32) -> !llvm.ptr
  %padding = llvm.load %empty : !llvm.ptr -> i8
  llvm.store %padding, %p : i8, !llvm.ptr
  %last = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  scf.for %i = %one to %a step %one : i32 {
    %later = llvm.icmp "ne" %i, %one : i32
    scf.if %later {
      %v = llvm.load %last : !llvm.ptr -> i32
      llvm.store %v, %p : i32, !llvm.ptr
    }
    llvm.store %i, %last : i32, !llvm.ptr
  }
  llvm.return
}
