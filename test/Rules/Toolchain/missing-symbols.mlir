// RUN: %findings %s | %exactly %s

// The slice of this function has an empty `llvm.comdat`.
llvm.comdat @c {
  llvm.comdat_selector @g any
}
// CHECK: [[@LINE+1]]: error verifier «@c::@f»: there is no 'llvm.comdat_selector' named '@c::@f'
llvm.func linkonce_odr @f(%x: i32) -> i64 comdat(@c::@f) {
  // CHECK: [[@LINE+1]]: error verifier «llvm.return»
  llvm.return %x : i32
}
llvm.func linkonce_odr @g() comdat(@c::@g) {
  llvm.return
}
// CHECK: [[@LINE+1]]: error verifier «@d::@g»
llvm.mlir.global linkonce_odr @v(0 : i32) comdat(@d::@g) : i32
// CHECK: [[@LINE+1]]: error verifier «@c»
"llvm.func"() <{sym_name = "h", function_type = !llvm.func<void ()>, comdat = @c}> ({
  llvm.return
}) : () -> ()

// -----
// CHECK: [[@LINE+1]]: error verifier «llvm.comdat»
llvm.comdat @c {
}
// CHECK: [[@LINE+1]]: error verifier «@c::@f»
llvm.func linkonce_odr @f() comdat(@c::@f) {
  llvm.return
}

// -----
"builtin.module"() <{sym_name = "inner"}> ({
  func.func private @present()
}) : () -> ()
func.func private @f() attributes {names = @inner::@absent}

// -----
// CHECK: [[@LINE+1]]: error translation «@absent»: there is no function named '@absent' to be the personality
llvm.func @f() attributes {personality = @absent} {
  llvm.return
}
llvm.func @g() attributes {personality = @absent}
