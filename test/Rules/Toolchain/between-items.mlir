// Faults that no item shows by itself, or that the translator does not report reliably.
// RUN: %findings %s | %exactly %s

llvm.func @f() attributes {a = distinct[0]<1>, b = distinct[1]<>}
llvm.func @same() attributes {a = distinct[0]<1 : i64>, b = distinct[1]<unit>}
// CHECK: [[@LINE+2]]: error syntax «distinct[0]»: referenced attribute does not match
// CHECK-NEXT: note [[@LINE-3]] «distinct[0]»
llvm.func @g() attributes {a = distinct[0]<2>}

// -----
#file = #llvm.di_file<"a.c" in "/">
#cu = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = Full>
#ty = #llvm.di_subroutine_type<>
#sp = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #cu, scope = #file, name = "f", file = #file, subprogramFlags = Definition, type = #ty>
#clone = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #cu, scope = #file, name = "f", file = #file, subprogramFlags = Definition, type = #ty>
#line = loc("a.c":2:1)
#again = loc(fused<#sp>[#line])
llvm.func @f() { llvm.return } loc(fused<#sp>["a.c":1:1])
llvm.func @clone() { llvm.return } loc(fused<#clone>["a.c":1:1])
// CHECK: [[@LINE+1]]: error llvm-verifier «loc(#again)»: {{.*}} DISubprogram attached to more than one function
llvm.func @g() { llvm.return } loc(#again)

// -----
llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>]
llvm.func @f()
// CHECK: [[@LINE+1]]: error llvm-verifier «#llvm.mlir.module_flag<error, "wchar_size", 2 : i32>»: {{.*}} must be unique
llvm.module_flags [#llvm.mlir.module_flag<min, "PIC Level", 2 : i32>, #llvm.mlir.module_flag<error, "wchar_size", 2 : i32>]

// -----
llvm.comdat @a { llvm.comdat_selector @s any }
// CHECK: [[@LINE+1]]: error translation «@s»: comdat selection symbols must be unique
llvm.comdat @b { llvm.comdat_selector @s any }

// -----
llvm.func @f() {
  llvm.return
}
  // CHECK: [[@LINE+1]]: error verifier «llvm.unreachable»: 'llvm.unreachable' op must be the last operation
  llvm.unreachable
llvm.func @g()
// Here MLIR accepts one.
llvm.return

// -----
func.func @not_lowered() {
  return
}
  // CHECK: [[@LINE+1]]: error llvm-verifier «llvm.call»: {{.*}} parentless instruction
  llvm.call @g() : () -> ()
llvm.func @g()

// -----
// CHECK: [[@LINE+1]]: error translation «index»: 'index' has no counterpart in LLVM IR
llvm.mlir.ifunc @i : !llvm.func<f32 (index)>, !llvm.ptr @r
llvm.func @r() -> !llvm.ptr {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// -----
llvm.func @f(%a: i32) {
  // CHECK: [[@LINE+1]]: error syntax «llvm.»: expected the name of an op after 'llvm.'
  %v = llvm. %a, %a : i32
  llvm.return
}

// -----
// CHECK: [[@LINE+1]]: error syntax «tag»: expected an op, but 'tag' is in no dialect
llvm.func @f() {tag = 1}

// -----
// CHECK: [[@LINE+1]]: error translation «llvm.mlir.global»: resource does not exist
llvm.mlir.global @missing(dense_resource<w> : tensor<1100000xi32>) : !llvm.array<1100000 x i32>
// CHECK: [[@LINE+1]]: error translation «llvm.mlir.global»: FloatAttr does not match expected type
llvm.mlir.global @splat(dense<1.0> : tensor<2000000000xf32>) : !llvm.array<2000000000 x f64>
llvm.mlir.global @sound(dense<1.0> : tensor<2000000000xf32>) : !llvm.array<2000000000 x f32>
// CHECK: end
