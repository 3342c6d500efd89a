// RUN: %python -m editing references %s | FileCheck --match-full-lines %s

!pair = !llvm.struct<(i32, i32)>
#unit = affine_map<(d0) -> (d0)>
llvm.func @"größe 😀"(!pa‸ir) -> i32

llvm.func @branches(%n: i32, %p: !pair) -> i32 {
  llvm.br ^lo‸op(%n : i32)
^use:
  llvm.return %la‸te : i32
^loop(%i‸: i32):
  %late = llvm.call @"größe 😀"(%p‸) : (!pair) -> i32
  %done = llvm.icmp "eq" %late, %i : i32
  llvm.cond_br %done, ^use, ^loop(%i : i32)
}

func.func @regions(%n: index, %c: i1, %x: f32) -> f32 {
  %r:2 = scf.for %i = %n to %n step %n iter_args(%a = %x, %b = %x) -> (f32, f32) {
    %t = affine.apply #un‸it(%i)
    scf.yield %b, %a‸ : f32, f32
  }
  %t = scf.if %c -> f32 {
    %t = arith.negf %r#‸1 : f32
    scf.yield %t‸ : f32
  } else {
    scf.yield %r#0 : f32
  }
  scf.forall (%j, %k) in (%n, %n) {
    %s = arith.addi %j, %k‸ : index
  }
  return %t‸ : f32
}

"llvm.func"() <{function_type = !llvm.func<void ()>, sym_name = "gen‸eric"}> ({
  "llvm.call"() <{callee = @"generic"}> : () -> ()
  %0 = llvm.mlir.addressof @"größe‸ 😀" : !llvm.ptr
  llvm.return
}) : () -> ()

// -----

module {
  gpu.module @device {
    gpu.func @kernel() kernel { gpu.return }
  }
  spirv.module @shaders Logical GLSL450 {
    spirv.EntryPoint "GLCompute" @ma‸in
    spirv.func @main() "None" { spirv.Return }
  }
  func.func @kernel() attributes {shader = @shaders::@main} {
    "test.launch"() {kernel = @dev‸ice::@ker‸nel, host = @ker‸nel} : () -> ()
    return
  }
}

// -----

// Nothing here closes, and each chunk has names of its own.
!pair = i64
llvm.func @broken(%v: !pa‸ir) {
  %w = llvm.call @after(%v‸,
  %z = llvm.add %w‸, %missing‸

llvm.func @aft‸er(%v: i64)

// -----

%top = arith.constant 1 : i32
func.func private @between(%other: i32)
%next = arith.addi %t‸op, %top : i32

// CHECK:      at llvm.func @"größe 😀"(!pa‸ir) -> i32
// CHECK-NEXT: def «!pair» = !llvm.struct<(i32, i32)>
// CHECK-NEXT: use llvm.func @"größe 😀"(«!pair») -> i32
// CHECK-NEXT: use llvm.func @branches(%n: i32, %p: «!pair») -> i32 {
// CHECK-NEXT: use %late = llvm.call @"größe 😀"(%p) : («!pair») -> i32
// CHECK-NEXT: at llvm.br ^lo‸op(%n : i32)
// CHECK-NEXT: use llvm.br «^loop»(%n : i32)
// CHECK-NEXT: def «^loop»(%i: i32):
// CHECK-NEXT: use llvm.cond_br %done, ^use, «^loop»(%i : i32)
// CHECK-NEXT: at llvm.return %la‸te : i32
// CHECK-NEXT: use llvm.return «%late» : i32
// CHECK-NEXT: def «%late» = llvm.call @"größe 😀"(%p) : (!pair) -> i32
// CHECK-NEXT: use %done = llvm.icmp "eq" «%late», %i : i32
// CHECK-NEXT: at ^loop(%i‸: i32):
// CHECK-NEXT: def ^loop(«%i»: i32):
// CHECK-NEXT: use %done = llvm.icmp "eq" %late, «%i» : i32
// CHECK-NEXT: use llvm.cond_br %done, ^use, ^loop(«%i» : i32)
// CHECK-NEXT: at %late = llvm.call @"größe 😀"(%p‸) : (!pair) -> i32
// CHECK-NEXT: def llvm.func @branches(%n: i32, «%p»: !pair) -> i32 {
// CHECK-NEXT: use %late = llvm.call @"größe 😀"(«%p») : (!pair) -> i32
// CHECK-NEXT: at %t = affine.apply #un‸it(%i)
// CHECK-NEXT: def «#unit» = affine_map<(d0) -> (d0)>
// CHECK-NEXT: use %t = affine.apply «#unit»(%i)
// CHECK-NEXT: at scf.yield %b, %a‸ : f32, f32
// CHECK-NEXT: def %r:2 = scf.for %i = %n to %n step %n iter_args(«%a» = %x, %b = %x) -> (f32, f32) {
// CHECK-NEXT: use scf.yield %b, «%a» : f32, f32
// CHECK-NEXT: at %t = arith.negf %r#‸1 : f32
// CHECK-NEXT: def «%r»:2 = scf.for %i = %n to %n step %n iter_args(%a = %x, %b = %x) -> (f32, f32) {
// CHECK-NEXT: use %t = arith.negf «%r»#1 : f32
// CHECK-NEXT: use scf.yield «%r»#0 : f32
// CHECK-NEXT: at scf.yield %t‸ : f32
// CHECK-NEXT: def «%t» = arith.negf %r#1 : f32
// CHECK-NEXT: use scf.yield «%t» : f32
// CHECK-NEXT: at %s = arith.addi %j, %k‸ : index
// CHECK-NEXT: def scf.forall (%j, «%k») in (%n, %n) {
// CHECK-NEXT: use %s = arith.addi %j, «%k» : index
// CHECK-NEXT: at return %t‸ : f32
// CHECK-NEXT: def «%t» = scf.if %c -> f32 {
// CHECK-NEXT: use return «%t» : f32
// CHECK-NEXT: at "llvm.func"() <{function_type = !llvm.func<void ()>, sym_name = "gen‸eric"}> ({
// CHECK-NEXT: def "llvm.func"() <{function_type = !llvm.func<void ()>, sym_name = «"generic"»}> ({
// CHECK-NEXT: use "llvm.call"() <{callee = «@"generic"»}> : () -> ()
// CHECK-NEXT: at %0 = llvm.mlir.addressof @"größe‸ 😀" : !llvm.ptr
// CHECK-NEXT: def llvm.func «@"größe 😀"»(!pair) -> i32
// CHECK-NEXT: use %late = llvm.call «@"größe 😀"»(%p) : (!pair) -> i32
// CHECK-NEXT: use %0 = llvm.mlir.addressof «@"größe 😀"» : !llvm.ptr
// CHECK-NEXT: at spirv.EntryPoint "GLCompute" @ma‸in
// CHECK-NEXT: use spirv.EntryPoint "GLCompute" «@main»
// CHECK-NEXT: def spirv.func «@main»() "None" { spirv.Return }
// CHECK-NEXT: use func.func @kernel() attributes {shader = @shaders::«@main»} {
// CHECK-NEXT: at "test.launch"() {kernel = @dev‸ice::@kernel, host = @kernel} : () -> ()
// CHECK-NEXT: def gpu.module «@device» {
// CHECK-NEXT: use "test.launch"() {kernel = «@device»::@kernel, host = @kernel} : () -> ()
// CHECK-NEXT: at "test.launch"() {kernel = @device::@ker‸nel, host = @kernel} : () -> ()
// CHECK-NEXT: def gpu.func «@kernel»() kernel { gpu.return }
// CHECK-NEXT: use "test.launch"() {kernel = @device::«@kernel», host = @kernel} : () -> ()
// CHECK-NEXT: at "test.launch"() {kernel = @device::@kernel, host = @ker‸nel} : () -> ()
// CHECK-NEXT: def func.func «@kernel»() attributes {shader = @shaders::@main} {
// CHECK-NEXT: use "test.launch"() {kernel = @device::@kernel, host = «@kernel»} : () -> ()
// CHECK-NEXT: at llvm.func @broken(%v: !pa‸ir) {
// CHECK-NEXT: def «!pair» = i64
// CHECK-NEXT: use llvm.func @broken(%v: «!pair») {
// CHECK-NEXT: at %w = llvm.call @after(%v‸,
// CHECK-NEXT: def llvm.func @broken(«%v»: !pair) {
// CHECK-NEXT: use %w = llvm.call @after(«%v»,
// CHECK-NEXT: at %z = llvm.add %w‸, %missing
// CHECK-NEXT: def «%w» = llvm.call @after(%v,
// CHECK-NEXT: use %z = llvm.add «%w», %missing
// CHECK-NEXT: at %z = llvm.add %w, %missing‸
// CHECK-NEXT: use %z = llvm.add %w, «%missing»
// CHECK-NEXT: at llvm.func @aft‸er(%v: i64)
// CHECK-NEXT: use %w = llvm.call «@after»(%v,
// CHECK-NEXT: def llvm.func «@after»(%v: i64)
// CHECK-NEXT: at %next = arith.addi %t‸op, %top : i32
// CHECK-NEXT: def «%top» = arith.constant 1 : i32
// CHECK-NEXT: use %next = arith.addi «%top», %top : i32
// CHECK-NEXT: use %next = arith.addi %top, «%top» : i32
// CHECK-NOT:  {{.}}
