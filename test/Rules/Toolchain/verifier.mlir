// RUN: %findings %s | %exactly %s

// Two faults in one function, at ops that share a written location.
llvm.func @f(%x: i32) -> i64 {
  // CHECK: [[@LINE+1]]: error verifier «@gone»: 'llvm.call' op 'gone' does not reference a symbol
  llvm.call @gone() : () -> () loc("k.py":1:1)
  // CHECK: [[@LINE+3]]: error verifier «llvm.return»: 'llvm.return' op mismatching result types
  // CHECK-NEXT: note [[@LINE+2]] «llvm.return»: source: k.py:1:1
  // CHECK-NEXT: note [[@LINE-5]] «llvm.func»: when returning from function
  llvm.return %x : i32 loc("k.py":1:1)
}

// -----
llvm.func @f() -> i32 {
  // CHECK: [[@LINE+2]]: error verifier «llvm.add»: operand #0 does not dominate this use
  // CHECK-NEXT: note [[@LINE+2]] «llvm.mlir.undef»
  %1 = llvm.add %0, %0 : i32 loc(unknown)
  %0 = llvm.mlir.undef : i32 loc(unknown)
  llvm.return %1 : i32 loc(unknown)
}

// -----
llvm.func @f()
// CHECK: [[@LINE+2]]: error verifier «@"f"»: redefinition of symbol named 'f'
// CHECK-NEXT: note [[@LINE-2]] «@f»
llvm.mlir.global @"f"(1 : i32) : i32
llvm.func @user() {
  llvm.call @f() : () -> ()
  llvm.return
}
module @other {
  func.func private @f()
}

// -----
// CHECK: [[@LINE+1]]: error verifier «module»: {{.*}}invalid data layout descriptor
module attributes {llvm.data_layout = "nonsense"} {
  llvm.func @innocent() {
    llvm.return
  }
}

// -----
// Symbols of every kind reach their users, in custom and generic form.
module {
  llvm.comdat @c {
    llvm.comdat_selector @s any
  }
  llvm.mlir.global internal @table() comdat(@c::@s) : !llvm.ptr {
    %0 = llvm.mlir.addressof @alias : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.mlir.alias external @alias : !llvm.func<ptr ()> {
    %0 = llvm.mlir.addressof @resolver : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.mlir.ifunc external @chosen : !llvm.func<void ()>, !llvm.ptr @resolver
  "llvm.func"() <{sym_name = "resolver", function_type = !llvm.func<ptr ()>, linkage = #llvm.linkage<internal>}> ({
    %0 = llvm.blockaddress <function = @tagged, tag = <id = 1>> : !llvm.ptr
    "llvm.return"(%0) : (!llvm.ptr) -> ()
  }) : () -> ()
  llvm.func @tagged() {
    llvm.br ^next
  ^next:
    llvm.blocktag <id = 1>
    llvm.return
  }
  // This breaks the batch, so that each of the above is checked in its own slice.
  // CHECK: [[@LINE+1]]: error verifier «llvm.func»
  llvm.func internal @bodiless()
}

// -----
// What cannot be resolved from inside an unknown op is not held against it.
llvm.func @g()
func.func @f() {
  "shop.loop"() ({
    llvm.call @g() : () -> ()
    "shop.yield"() : () -> ()
  }) : () -> ()
  return
}

// -----
// CHECK: [[@LINE+1]]: error syntax «int»
llvm.func @resolver(%x: int) -> !llvm.ptr
llvm.mlir.ifunc external @silent : !llvm.func<void ()>, !llvm.ptr @resolver
// CHECK: end
