// RUN: %python -m editing outline %s | FileCheck --match-full-lines %s

#alias = 1 : i32
module {
  llvm.comdat @group {
    llvm.comdat_selector @any any
  }
  llvm.mlir.global internal @"größe"(1 : i32) : i32
  llvm.func @_ZN2ns3addEii(%a: i32, %b: i32) -> i32 {
    %0 = llvm.add %a,
  llvm.func @after_broken()
  "llvm.func"() <{function_type = !llvm.func<void ()>, sym_name = "generic"}> ({
  }) : () -> ()
} loc(unknown)

// -----

spirv.module @shaders Logical GLSL450 {
  spirv.func @main() "None" { spirv.Return }
  spirv.EntryPoint "GLCompute" @main
}
memref.global "private" @table : memref<4xf32>

// CHECK:      namespace <module> (module) «module» in «module { … } loc(unknown)»
// CHECK-NEXT: namespace <module>/group (llvm.comdat) «@group» in «llvm.comdat @group { … }»
// CHECK-NEXT: object <module>/group/any (llvm.comdat_selector) «@any» in «llvm.comdat_selector @any any»
// CHECK-NEXT: variable <module>/größe (llvm.mlir.global) «@"größe"» in «llvm.mlir.global internal @"größe"(1 : i32) : i32»
// CHECK-NEXT: function <module>/ns::add(int, int) (_ZN2ns3addEii) «@_ZN2ns3addEii» in «llvm.func @_ZN2ns3addEii(%a: i32, %b: i32) -> i32 { … %0 = llvm.add %a,»
// CHECK-NEXT: function <module>/after_broken (llvm.func) «@after_broken» in «llvm.func @after_broken()»
// CHECK-NEXT: function <module>/generic (llvm.func) «"generic"» in «"llvm.func"() <{function_type = !llvm.func<void ()>, sym_name = "generic"}> ({ … }) : () -> ()»
// CHECK-NEXT: namespace shaders (spirv.module) «@shaders» in «spirv.module @shaders Logical GLSL450 { … }»
// CHECK-NEXT: function shaders/main (spirv.func) «@main» in «spirv.func @main() "None" { spirv.Return }»
// CHECK-NEXT: variable table (memref.global) «@table» in «memref.global "private" @table : memref<4xf32>»
// CHECK-NOT:  {{.}}
