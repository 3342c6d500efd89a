// RUN: %findings %s | %exactly %s

llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @calloc(i64, i64) -> !llvm.ptr
llvm.func @realloc(!llvm.ptr, i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.func @_Znam(i64) -> !llvm.ptr attributes {passthrough = ["nobuiltin"]}
llvm.func @_ZdlPv(!llvm.ptr) attributes {passthrough = ["nobuiltin"]}

llvm.func @sizes(%v: i32) -> i32 {
  %three = llvm.mlir.constant(3 : i64) : i64
  %four = llvm.mlir.constant(4 : i64) : i64
  %zeros = llvm.call @calloc(%three, %four) : (i64, i64) -> !llvm.ptr
  %fine = llvm.load %zeros : !llvm.ptr -> i32
  %end = llvm.getelementptr %zeros[3] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %fine, %end : i32, !llvm.ptr
// CHECK: [[@LINE-1]]: warning access-out-of-bounds «%end»: this writes bytes 12 to 15 of %zeros, which has 12
// CHECK-NEXT: note [[@LINE-5]] «llvm.call»: the object
// CHECK-NEXT: note [[@LINE-4]] «llvm.getelementptr»: this moves the address
  %raw = llvm.call @malloc(%four) : (i64) -> !llvm.ptr
  %unset = llvm.load %raw : !llvm.ptr -> i32
// CHECK: [[@LINE-1]]: warning uninitialised-read «%raw»: this reads bytes of %raw that nothing can have written
  llvm.return %unset : i32
}

// As C++ frees: only if the pointer is not null.
llvm.func @freed(%p: !llvm.ptr) -> i32 {
  %null = llvm.mlir.zero : !llvm.ptr
  %isNull = llvm.icmp "eq" %p, %null : !llvm.ptr
  llvm.cond_br %isNull, ^done, ^free
^free:
  llvm.call @free(%p) : (!llvm.ptr) -> ()
  llvm.br ^done
^done:
  %v = llvm.load %p : !llvm.ptr -> i32
// CHECK: [[@LINE-1]]: warning use-after-free «%p»: this reads %p, which has been freed
// CHECK: note [[@LINE-5]] «llvm.call»: it is freed here
  llvm.call @free(%p) : (!llvm.ptr) -> ()
// CHECK: [[@LINE-1]]: warning invalid-free «%p»: this frees %p, which is undefined, since that has been freed already
  llvm.return %v : i32
}

llvm.func @release(%p: !llvm.ptr) {
  llvm.call @free(%p) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @wrongly() {
  %n = llvm.mlir.constant(16 : i64) : i64
  %array = llvm.call @_Znam(%n) : (i64) -> !llvm.ptr
  llvm.call @_ZdlPv(%array) : (!llvm.ptr) -> ()
// CHECK: [[@LINE-1]]: warning invalid-free «%array»: this frees %array, which is undefined, since that comes from another allocator
  %block = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  %inside = llvm.getelementptr %block[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.call @free(%inside) : (!llvm.ptr) -> ()
// CHECK: [[@LINE-1]]: warning invalid-free «%inside»: this frees %block, which is undefined, since that does not start at this address
  %slot = llvm.alloca %n x i8 : (i64) -> !llvm.ptr
  llvm.call @release(%slot) : (!llvm.ptr) -> ()
// CHECK: [[@LINE-1]]: warning invalid-free «llvm.call»: the call to @release frees %slot, which is undefined, since that is not on the heap
// CHECK: note {{[0-9]+}} «llvm.call»: @release frees it here
  llvm.return
}

// Silent: freed on one way only, a failed `realloc`, and the previous iteration's block.
llvm.func @silent(%c: i1, %v: i8) {
  %n = llvm.mlir.constant(16 : i64) : i64
  %null = llvm.mlir.zero : !llvm.ptr
  %first = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  %grown = llvm.call @realloc(%first, %n) : (!llvm.ptr, i64) -> !llvm.ptr
  %failed = llvm.icmp "eq" %grown, %null : !llvm.ptr
  llvm.cond_br %failed, ^undo, ^loop(%grown : !llvm.ptr)
^undo:
  llvm.call @free(%first) : (!llvm.ptr) -> ()
  llvm.return
^loop(%last: !llvm.ptr):
  %next = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  llvm.call @free(%last) : (!llvm.ptr) -> ()
  llvm.store %v, %next : i8, !llvm.ptr
  llvm.cond_br %c, ^loop(%next : !llvm.ptr), ^done
^done:
  llvm.return
}

// Silent: an allocator's own code.
llvm.func @header() -> i8 attributes {passthrough = ["no-builtins"]} {
  %n = llvm.mlir.constant(16 : i64) : i64
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  %before = llvm.getelementptr %p[-1] : (!llvm.ptr) -> !llvm.ptr, i8
  %v = llvm.load %before : !llvm.ptr -> i8
  llvm.return %v : i8
}

// -----

llvm.mlir.global private constant @word("eight ch\00")
llvm.func @strcpy(!llvm.ptr, !llvm.ptr) -> !llvm.ptr
llvm.func @strcat(!llvm.ptr, !llvm.ptr) -> !llvm.ptr
llvm.func @strlen(!llvm.ptr) -> i64
llvm.func @personality(...) -> i32

llvm.func @strings() attributes {personality = @personality} {
  %word = llvm.mlir.addressof @word : !llvm.ptr
  %length = llvm.call @strlen(%word) : (!llvm.ptr) -> i64
  %tight = llvm.alloca %length x i8 : (i64) -> !llvm.ptr
  %0 = llvm.invoke @strcpy(%tight, %word) to ^more unwind ^thrown : (!llvm.ptr, !llvm.ptr) -> !llvm.ptr
// CHECK: [[@LINE-1]]: warning access-out-of-bounds «%tight»: this writes bytes 0 to 8 of %tight, which has 8
^more:
  %sixteen = llvm.mlir.constant(16 : i64) : i64
  %twice = llvm.alloca %sixteen x i8 : (i64) -> !llvm.ptr
  %1 = llvm.call @strcpy(%twice, %word) : (!llvm.ptr, !llvm.ptr) -> !llvm.ptr
  %letter = llvm.mlir.constant(65 : i8) : i8
  %full = llvm.alloca %sixteen x i8 : (i64) -> !llvm.ptr
  "llvm.intr.memset"(%full, %letter, %sixteen) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  %2 = llvm.call @strlen(%full) : (!llvm.ptr) -> i64
// CHECK: [[@LINE-1]]: warning access-out-of-bounds «%full»: this reads bytes 0 to 16 of %full, which has 16
  %3 = llvm.call @strcat(%twice, %word) : (!llvm.ptr, !llvm.ptr) -> !llvm.ptr
// CHECK: [[@LINE-1]]: warning access-out-of-bounds «%twice»: this writes bytes 0 to 16 of %twice, which has 16
  llvm.return
^thrown:
  %exception = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.return
}

// -----

func.func @buffers(%v: f32, %given: memref<2x?xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  memref.store %v, %given[%c1, %c5] : memref<2x?xf32>
  memref.store %v, %given[%c4, %c0] : memref<2x?xf32>
// CHECK: [[@LINE-1]]: warning access-out-of-bounds «%c4»: this writes at index 4 of dimension 0, whose size is 2
  %a = memref.alloc(%c4) : memref<?xf32>
  %early = memref.load %a[%c0] : memref<?xf32>
// CHECK: [[@LINE-1]]: warning uninitialised-read «%a»: this reads bytes of %a that nothing can have written
  %sum = arith.addf %early, %v : f32
  scf.for %i = %c0 to %c5 step %c1 {
    memref.store %sum, %a[%i] : memref<?xf32>
// CHECK: [[@LINE-1]]: warning access-out-of-bounds «%i»: in the loop's last iteration this writes at index 4 of dimension 0, whose size is 4
// CHECK: note [[@LINE-3]] «scf.for»: the loop, in iteration 5
  }
  memref.dealloc %a : memref<?xf32>
  %late = memref.load %a[%c0] : memref<?xf32>
// CHECK: [[@LINE-1]]: warning use-after-free «%a»: this reads %a, which has been freed
  memref.dealloc %a : memref<?xf32>
// CHECK: [[@LINE-1]]: warning invalid-free «%a»: this frees %a, which is undefined, since that has been freed already
  return %late : f32
}
