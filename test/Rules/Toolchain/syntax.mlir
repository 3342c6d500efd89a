// RUN: %findings %s | %exactly %s

// Each broken function has its own error, and its callers have none.
llvm.func @a(%x: i32) -> i32 {
  // CHECK: [[@LINE+1]]: error syntax «%y»: use of undeclared SSA value name
  %0 = llvm.add %x, %y : i32
  llvm.return %0 : i32
}
// CHECK: [[@LINE+1]]: error syntax «int»: expected non-function type
llvm.func @b(%x: int) {
  llvm.return
}
llvm.func @caller(%x: i32) {
  %0 = llvm.call @a(%x) : (i32) -> i32
  llvm.call @b(%x) : (i32) -> ()
  %1 = llvm.mlir.addressof @b : !llvm.ptr
  // CHECK: [[@LINE+1]]: error verifier «llvm.return»: 'llvm.return' op expected no operands
  llvm.return %0 : i32
}

// -----
llvm.func @f(%x: i32) -> i32 {
  // CHECK: [[@LINE+4]]: error syntax «llvm.addd»: custom op 'llvm.addd' is unknown; did you mean 'llvm.add'?
  // CHECK-NEXT: fix: Change to 'llvm.add'
  // CHECK-NEXT: + %0 = llvm.add %x, %x : i32
  // CHECK-NEXT: clean
  %0 = llvm.addd %x, %x : i32
  llvm.return %0 : i32
}

// -----
llvm.func @f() {
  // CHECK: [[@LINE+1]]: error syntax «lvm.return»: {{.*}} did you mean 'llvm.return'?
  lvm.return
}

// -----
// CHECK: [[@LINE+1]]: error syntax «{»: this '{' is never closed
llvm.func @unclosed() {
  llvm.return
llvm.func @later() -> i32 {
  llvm.call @unclosed() : () -> ()
  // CHECK: [[@LINE+1]]: error verifier «llvm.return»
  llvm.return
}

// -----
module {
  // CHECK: [[@LINE+1]]: error syntax «{»: this '{' is never closed
  llvm.func @takes_the_brace_of_the_module() {
    llvm.return loc(#after)
}
#after = loc("a.c":1:1)

// -----
module {
  llvm.func @f() {
    llvm.call @g() : () -> ()
    llvm.return
  }
  // CHECK: [[@LINE+1]]: error syntax «}»: this '}' closes nothing
  }
  llvm.func @g()
}

// -----
// The users of a broken alias are silent.
// CHECK: [[@LINE+1]]: error syntax
!pair = !llvm.struct<(i32 i32)>
!pairs = !llvm.array<2 x !pair>
llvm.func @f(!pairs)
llvm.func @g() {
  %0 = llvm.mlir.addressof @f : !llvm.ptr
  llvm.return
}

// -----
// An item that ends too early does not spread to the next.
// CHECK: [[@LINE+1]]: error syntax «->»
llvm.func @f() ->
llvm.func @g() {
  llvm.call @f() : () -> ()
  llvm.return
}

// -----
// CHECK: [[@LINE+1]]: error syntax «#late»: undefined symbol alias id 'late'
llvm.func @f() attributes {a = #late}
#late = 1
// CHECK: [[@LINE+1]]: error syntax «#late»: redefinition of attribute alias id 'late'
#late = 2

// -----
// A broken header leaves the module's items checked.
// CHECK: [[@LINE+1]]: error syntax
module attributes {a = } {
  llvm.func @f() -> i32 {
    // CHECK: [[@LINE+1]]: error verifier
    llvm.return
  }
}

// -----
llvm.func @f(!llvm.struct<"s", (i32)>)
// CHECK: [[@LINE+2]]: error syntax «"s"»: identified type already used with a different body
// CHECK-NEXT: note [[@LINE-2]] «"s"»
llvm.func @g(!llvm.struct<"s", (i64)>)

// -----
// The name is free again in another chunk, and values cross top-level ops.
llvm.func @g(!llvm.struct<"s", (i8)>)
%0 = arith.constant 1 : i32
func.func private @between()
%1 = arith.addi %0, %0 : i32

// -----
// A stray line's value is not held against a function that has one of that name.
llvm.mlir.global @g(0 : i32) : i32
  // CHECK: [[@LINE+1]]: error syntax «%0»: use of undeclared SSA value name
  llvm.return %0 : i64
llvm.func @f() {
  %0 = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return
}

// -----
llvm.func @before()
%0 = arith.constant 1 : i32
%1 = arith.addi %0, %0 : i32
// CHECK: [[@LINE+1]]: error syntax «%3»: use of undeclared SSA value name
%2 = arith.addi %1, %3 : i32

// -----
llvm.func @f(%x: i32) {
  // CHECK: [[@LINE+1]]: information unknown-dialect «shop.double»: dialect 'shop' is not registered
  %0 = shop.double %x : i32
  llvm.return
}
// CHECK: end
