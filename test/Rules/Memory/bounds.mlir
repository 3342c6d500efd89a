// RUN: %findings %s | %exactly %s

// Through a descriptor, a slot and a block argument.
llvm.func @f() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %one x !llvm.array<4 x i32> : (i32) -> !llvm.ptr
  %slot = llvm.alloca %one x !llvm.ptr : (i32) -> !llvm.ptr
  %none = llvm.mlir.poison : !llvm.struct<(ptr, i32)>
  %d0 = llvm.insertvalue %a, %none[0] : !llvm.struct<(ptr, i32)>
  %d1 = llvm.insertvalue %one, %d0[1] : !llvm.struct<(ptr, i32)>
  %base = llvm.extractvalue %d1[0] : !llvm.struct<(ptr, i32)>
  %index = llvm.extractvalue %d1[1] : !llvm.struct<(ptr, i32)>
  llvm.store %base, %slot : !llvm.ptr, !llvm.ptr
  %back = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  llvm.br ^use(%back : !llvm.ptr)
^use(%p: !llvm.ptr):
  %q = llvm.getelementptr inbounds %p[%index] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<4 x i32>
  llvm.store %one, %q : i32, !llvm.ptr
// CHECK: [[@LINE-1]]: warning access-out-of-bounds «%q»: this writes bytes 16 to 19 of %a, which has 16
  llvm.return
}

// -----

// A size that is spelt as a GEP, and a global.
llvm.mlir.global internal @g(dense<0> : tensor<2xi32>) : !llvm.array<2 x i32>
llvm.func @f(%out: !llvm.ptr) {
  %g = llvm.mlir.addressof @g : !llvm.ptr
  %null = llvm.mlir.zero : !llvm.ptr
  %end = llvm.getelementptr %null[3] : (!llvm.ptr) -> !llvm.ptr, i32
  %size = llvm.ptrtoint %end : !llvm.ptr to i64
  "llvm.intr.memcpy"(%out, %g, %size) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
// CHECK: [[@LINE-1]]: warning access-out-of-bounds «%g»: this reads bytes 0 to 11 of @g, which has 8
  llvm.return
}

// -----

// One round too many.
llvm.func @f() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %zero = llvm.mlir.constant(0 : i32) : i32
  %n = llvm.mlir.constant(8 : i32) : i32
  %a = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  llvm.br ^head(%zero : i32)
^head(%i: i32):
  %more = llvm.icmp "sle" %i, %n : i32
  llvm.cond_br %more, ^body, ^done
^body:
  %p = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %i, %p : i32, !llvm.ptr
// CHECK: [[@LINE-1]]: warning access-out-of-bounds «%p»: in the loop's last iteration this writes bytes 32 to 35 of %a, which has 32
  %next = llvm.add %i, %one : i32
  llvm.br ^head(%next : i32)
^done:
  llvm.return
}

// -----

// Silent: the right number.
llvm.func @f() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %zero = llvm.mlir.constant(0 : i32) : i32
  %n = llvm.mlir.constant(8 : i32) : i32
  %a = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  llvm.br ^head(%zero : i32)
^head(%i: i32):
  %more = llvm.icmp "slt" %i, %n : i32
  llvm.cond_br %more, ^body, ^done
^body:
  %p = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %i, %p : i32, !llvm.ptr
  %next = llvm.add %i, %one : i32
  llvm.br ^head(%next : i32)
^done:
  llvm.return
}

// -----

llvm.func @f() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %zero = llvm.mlir.constant(0 : i32) : i32
  %n = llvm.mlir.constant(8 : i32) : i32
  %a = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  scf.for %i = %zero to %n step %one : i32 {
    %j = llvm.sub %i, %one : i32
    %p = llvm.getelementptr %a[%j] : (!llvm.ptr, i32) -> !llvm.ptr, i32
    llvm.store %i, %p : i32, !llvm.ptr
// CHECK: [[@LINE-1]]: warning access-out-of-bounds «%p»: in the loop's first iteration this writes bytes -4 to -1 of %a, which has 32
    %some = llvm.icmp "ne" %i, %zero : i32
    scf.if %some {
      llvm.store %i, %p : i32, !llvm.ptr
    }
  }
  llvm.return
}

// -----

// Two calls deep. A write that depends on a condition is not certain.
llvm.func @set(%p: !llvm.ptr, %v: i64, %c: i1) {
  llvm.store %v, %p {alignment = 4 : i64} : i64, !llvm.ptr
  llvm.cond_br %c, ^more, ^done
^more:
  %q = llvm.getelementptr %p[9] : (!llvm.ptr) -> !llvm.ptr, i64
  llvm.store %v, %q : i64, !llvm.ptr
  llvm.br ^done
^done:
  llvm.return
}
llvm.func @second(%p: !llvm.ptr, %v: i64, %c: i1) {
  %q = llvm.getelementptr %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.call @set(%q, %v, %c) : (!llvm.ptr, i64, i1) -> ()
  llvm.return
}
llvm.func @f(%v: i64, %c: i1) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  llvm.call @set(%a, %v, %c) : (!llvm.ptr, i64, i1) -> ()
  llvm.call @second(%a, %v, %c) : (!llvm.ptr, i64, i1) -> ()
// CHECK: [[@LINE-1]]: warning access-out-of-bounds «llvm.call»: the call to @second writes bytes 4 to 11 of %a, which has 8
// CHECK: note {{[0-9]+}} «llvm.store»: @set writes it here
  llvm.return
}

// -----

// A pointer has four bytes here.
module attributes {llvm.target_triple = "i686-unknown-linux-gnu"} {
llvm.func @f() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %a, %a : !llvm.ptr, !llvm.ptr
  llvm.return
}
}

// -----

// Silent: arrays of unknown length, masked lanes, dead code, and one object of two.
llvm.mlir.global external @outside() : !llvm.array<1 x i32>
llvm.mlir.global internal @open() : !llvm.array<0 x i32>
llvm.func @f(%v: vector<4xi32>, %mask: vector<4xi1>, %c: i1) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %outside = llvm.mlir.addressof @outside : !llvm.ptr
  %open = llvm.mlir.addressof @open : !llvm.ptr
  %small = llvm.alloca %one x i32 {alignment = 16 : i64} : (i32) -> !llvm.ptr
  %large = llvm.alloca %one x vector<4xi32> : (i32) -> !llvm.ptr
  llvm.store %v, %outside : vector<4xi32>, !llvm.ptr
  llvm.store %v, %open : vector<4xi32>, !llvm.ptr
  llvm.intr.masked.store %v, %small, %mask {alignment = 4 : i32} : vector<4xi32>, vector<4xi1> into !llvm.ptr
  %either = llvm.select %c, %small, %large : i1, !llvm.ptr
  llvm.store %v, %either : vector<4xi32>, !llvm.ptr
  %never = llvm.icmp "ne" %one, %one : i32
  scf.if %never {
    llvm.store %v, %small : vector<4xi32>, !llvm.ptr
  }
  llvm.cond_br %never, ^dead, ^done
^dead:
  llvm.store %v, %small : vector<4xi32>, !llvm.ptr
  llvm.br ^done
^done:
  llvm.return
}

// -----

// Silent: what is left of a loop that was unrolled too far.
llvm.func @f(%n: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %one x !llvm.array<1 x i32> : (i32) -> !llvm.ptr
  llvm.store %one, %a : i32, !llvm.ptr
  %two = llvm.mlir.constant(2 : i32) : i32
  %more = llvm.icmp "uge" %n, %two : i32
  llvm.cond_br %more, ^second, ^done
^second:
  %p = llvm.getelementptr %a[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %one, %p : i32, !llvm.ptr
  llvm.br ^done
^done:
  llvm.return
}

// -----

// A GEP that leaves its object, and is not itself accessed.
llvm.func @use(!llvm.ptr, !llvm.ptr)
llvm.func @f() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %one x !llvm.array<4 x i32> : (i32) -> !llvm.ptr
  %end = llvm.getelementptr inbounds %a[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<4 x i32>
  %before = llvm.getelementptr inbounds %a[-1] : (!llvm.ptr) -> !llvm.ptr, i32
// CHECK: [[@LINE-1]]: warning gep-poison «inbounds»: this leads to byte -4 of %a, which has 16
// CHECK: fix: Drop 'inbounds'
// CHECK: + %before = llvm.getelementptr %a[-1] : (!llvm.ptr) -> !llvm.ptr, i32
// CHECK: + %first = llvm.getelementptr %before[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %first = llvm.getelementptr inbounds %before[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.call @use(%first, %end) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) -> !llvm.ptr {
  %q = llvm.getelementptr inbounds|nuw %p[-2] : (!llvm.ptr) -> !llvm.ptr, i32
// CHECK: [[@LINE-1]]: warning gep-poison «nuw»: a negative index wraps as an unsigned number
// CHECK: fix: Drop 'nuw'
// CHECK: + %q = llvm.getelementptr inbounds %p[-2] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.return %q : !llvm.ptr
}

// -----

llvm.func @f(%p: !llvm.ptr) -> !llvm.ptr {
  %q = "llvm.getelementptr"(%p) <{elem_type = i32, noWrapFlags = 4 : i32, rawConstantIndices = array<i32: -2>}> : (!llvm.ptr) -> !llvm.ptr
// CHECK: [[@LINE-1]]: warning gep-poison «4»: a negative index wraps as an unsigned number
// CHECK: fix: Drop 'nuw'
// CHECK: + %q = "llvm.getelementptr"(%p) <{elem_type = i32, noWrapFlags = 0 : i32, rawConstantIndices = array<i32: -2>}> : (!llvm.ptr) -> !llvm.ptr
  llvm.return %q : !llvm.ptr
}

// -----

llvm.func @f() {
  %c0 = llvm.mlir.constant(0 : i32) : i32
  %c1 = llvm.mlir.constant(1 : i32) : i32
  %c4 = llvm.mlir.constant(4 : i32) : i32
  %buf = llvm.alloca %c1 x !llvm.array<4 x i32> : (i32) -> !llvm.ptr
  llvm.br ^head(%c0 : i32)
^head(%i: i32):
  %t = llvm.icmp "slt" %i, %c4 : i32
  llvm.cond_br %t, ^body, ^done
^body:
  %e = llvm.getelementptr %buf[0, 9] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<4 x i32>
  llvm.store %i, %e : i32, !llvm.ptr
// CHECK: [[@LINE-1]]: warning access-out-of-bounds «%e»: this writes bytes 36 to 39 of %buf
  %j = llvm.add %i, %c1 : i32
  llvm.br ^head(%j : i32)
^done:
  llvm.return
}
