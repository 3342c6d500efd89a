// RUN: %findings %s | %exactly %s

llvm.func @get(%p: !llvm.ptr) -> i32 {
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
}
llvm.func @get_unless_null(%p: !llvm.ptr, %v: i32) {
  %null = llvm.mlir.zero : !llvm.ptr
  %is = llvm.icmp "ne" %p, %null : !llvm.ptr
  llvm.cond_br %is, ^write, ^done
^write:
  llvm.store %v, %p : i32, !llvm.ptr
  llvm.br ^done
^done:
  llvm.return
}
llvm.func @null(%p: !llvm.ptr, %v: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %null = llvm.mlir.zero : !llvm.ptr
  %0 = llvm.call @get(%null) : (!llvm.ptr) -> i32
// CHECK: [[@LINE-1]]: warning null-access «llvm.call»: the call to @get reads through a null pointer
  llvm.call @get_unless_null(%null, %v) : (!llvm.ptr, i32) -> ()
  %byte = llvm.alloca %one x i8 {alignment = 4} : (i32) -> !llvm.ptr
  llvm.call @get_unless_null(%byte, %v) : (!llvm.ptr, i32) -> ()
// CHECK: [[@LINE-1]]: warning access-out-of-bounds «llvm.call»: the call to @get_unless_null writes bytes 0 to 3 of %byte, which has 1
  %is = llvm.icmp "eq" %p, %null : !llvm.ptr
  llvm.cond_br %is, ^wrong, ^done
^wrong:
  %field = llvm.getelementptr %p[2] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %v, %field : i32, !llvm.ptr
// CHECK: [[@LINE-1]]: warning null-access «%field»: this writes through a null pointer
// CHECK-NEXT: note [[@LINE-5]] «llvm.cond_br»: the pointer is null from here
  llvm.br ^done
^done:
  // Silent: a trap on purpose, and a space in which 0 is an address.
  llvm.store volatile %v, %null : i32, !llvm.ptr
  %shared = llvm.mlir.zero : !llvm.ptr<3>
  llvm.store %v, %shared : i32, !llvm.ptr<3>
  llvm.return
}

// -----

llvm.func @divide(%x: i32, %y: i32, %lanes: vector<2xi32>) -> i32 {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %zeros = llvm.mlir.constant(dense<0> : vector<2xi32>) : vector<2xi32>
  %0 = llvm.urem %lanes, %zeros : vector<2xi32>
// CHECK: [[@LINE-1]]: warning division-by-zero «%zeros»: this divides by zero
  %is = llvm.icmp "ne" %y, %zero : i32
  llvm.cond_br %is, ^right, ^wrong
^right:
  %q = llvm.sdiv %x, %y : i32
  llvm.return %q : i32
^wrong:
  %r = llvm.sdiv %x, %y : i32
// CHECK: [[@LINE-1]]: warning division-by-zero «%y»: this divides by zero
// CHECK-NEXT: note [[@LINE-7]] «llvm.cond_br»: it is zero from here
  llvm.return %r : i32
}

// -----

llvm.func @shift(%x: i32, %c: i1) -> i32 {
  %width = llvm.mlir.constant(32 : i32) : i32
  // Silent: the result may never be picked.
  %unpicked = llvm.lshr %x, %width : i32
  %picked = llvm.select %c, %unpicked, %x : i1, i32
  %r = llvm.shl %picked, %width : i32
// CHECK: [[@LINE-1]]: warning shift-too-wide «%width»: this shifts i32 by 32, which gives poison, and not zero
  llvm.return %r : i32
}

// -----

// Silent: the two conditions cannot both hold.
llvm.func @never(%x: i32) -> i32 {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %four = llvm.mlir.constant(4 : i32) : i32
  %small = llvm.icmp "ult" %x, %four : i32
  llvm.cond_br %small, ^inner, ^done
^inner:
  %half = llvm.lshr %x, %four : i32
  %large = llvm.icmp "ugt" %half, %zero : i32
  llvm.cond_br %large, ^dead, ^done
^dead:
  %q = llvm.udiv %x, %zero : i32
  llvm.return %q : i32
^done:
  llvm.return %x : i32
}

// -----

// The path: the caller's GEP, the call between, and the callee's loop and GEP.
llvm.func @fill(%p: !llvm.ptr) {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %four = llvm.mlir.constant(4 : i32) : i32
  llvm.br ^loop(%zero : i32)
^loop(%i: i32):
  %at = llvm.getelementptr %p[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %i, %at : i32, !llvm.ptr
  %next = llvm.add %i, %one : i32
  %more = llvm.icmp "ult" %next, %four : i32
  llvm.cond_br %more, ^loop(%next : i32), ^done
^done:
  llvm.return
}
llvm.func @relay(%p: !llvm.ptr) {
  llvm.call @fill(%p) : (!llvm.ptr) -> ()
  llvm.return
}
llvm.func @f() {
  %four = llvm.mlir.constant(4 : i32) : i32
  %a = llvm.alloca %four x i32 : (i32) -> !llvm.ptr
  llvm.call @relay(%a) : (!llvm.ptr) -> ()
  %second = llvm.getelementptr %a[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.call @relay(%second) : (!llvm.ptr) -> ()
// CHECK: [[@LINE-1]]: warning access-out-of-bounds «llvm.call»: the call to @relay writes bytes 16 to 19 of %a, which has 16
// CHECK-NEXT: «llvm.alloca»: the object
// CHECK-NEXT: «llvm.getelementptr»: this moves the address
// CHECK-NEXT: «llvm.call»: @relay passes it on here
// CHECK-NEXT: «llvm.cond_br»: the loop
// CHECK-NEXT: «llvm.getelementptr»: this moves the address
// CHECK-NEXT: «llvm.store»: @fill writes it here
  llvm.return
}
