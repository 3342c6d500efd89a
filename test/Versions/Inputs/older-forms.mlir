// Last read by 19, and first by 19.
llvm.func @f() {
  %t = rocdl.workitem.id.x {range = array<i32: 0, 64>} : i32
  %u = rocdl.workgroup.id.y {a.b, range = array<i32: 1, 7>} : i32
  llvm.return
}
// -----
// Last read by 20.
llvm.func @f() {
  rocdl.waitcnt 0
  llvm.return
}
// -----
// Last read by 21.
llvm.func @f(%p: !llvm.ptr, %s: i16, %n: i32) {
  %r = rocdl.make.buffer.rsrc %p, %s, %n, %n : !llvm.ptr to !llvm.ptr<8>
  llvm.return
}
// -----
// Last read by 21.
llvm.func @f(%p: !llvm.ptr, %s: i16, %m: i32) {
  %n = llvm.add %m, %m : i32
  %k = llvm.mlir.constant(-2 : i32) : i32
  %r = rocdl.make.buffer.rsrc %p, %s, %n, %n : !llvm.ptr to !llvm.ptr<8>
  %q = rocdl.make.buffer.rsrc %p, %s, %k, %n : !llvm.ptr to !llvm.ptr<8>
  llvm.return
}
// -----
// Last read by 21.
llvm.func @f() {
  rocdl.s.barrier.signal -1
  rocdl.s.barrier.wait -1
  llvm.return
}
// -----
// Last read by 21.
llvm.func @f() {
  rocdl.s.wait.dscnt 1
  llvm.return
}
// -----
// Last read by 20.
llvm.func @f(%n: i32, %x: f32) {
  %k = llvm.mlir.constant(1 : i32) : i32
  %w = llvm.mlir.constant(true) : i1
  %a = rocdl.cvt.f32.bf8 %n[%k] : f32
  %b = rocdl.cvt.sr.fp8.f32 %x, %n -> %n[%k] : i32
  %c = rocdl.cvt.pk.fp8.f32 %x, %x -> %n[%w] : i32
  llvm.return
}
// -----
// Last read by 20.
llvm.func @f(%g: !llvm.ptr<1>, %s: !llvm.ptr<3>) {
  %k = llvm.mlir.constant(4 : i32) : i32
  %z = llvm.mlir.constant(0 : i32) : i32
  rocdl.global.load.lds %g, %s, %k, %z, %z
  llvm.return
}
// -----
// Last read by 21.
llvm.func @f(%a: vector<16xf16>, %b: vector<4xi32>, %c: vector<8xi32>) {
  %t = llvm.mlir.constant(true) : i1
  %f = llvm.mlir.constant(false) : i1
  %x = rocdl.wmma.f16.16x16x16.f16 %a, %a, %a, %t : (vector<16xf16>, vector<16xf16>, vector<16xf16>, i1) -> vector<16xf16>
  %y = rocdl.wmma.i32.16x16x16.iu8 %t, %b, %f, %b, %c, %t : (i1, vector<4xi32>, i1, vector<4xi32>, vector<8xi32>, i1) -> vector<8xi32>
  llvm.return
}
// -----
// Last read by 21.
llvm.func @f(%s: !llvm.ptr<3>) {
  %m = nvvm.ldmatrix %s {layout = #nvvm.mma_layout<col>, num = 1 : i32} : (!llvm.ptr<3>) -> i32
  llvm.return
}
// -----
// Last read by 21.
llvm.func @f(%s: !llvm.ptr<3>, %n: i32) {
  nvvm.stmatrix %s, %n, %n {layout = #nvvm.mma_layout<row>} : !llvm.ptr<3>, i32, i32
  llvm.return
}
// -----
// Last read by 21.
llvm.func @f(%s: !llvm.ptr<3>, %n: i32) {
  nvvm.mbarrier.init.shared %s, %n : !llvm.ptr<3>, i32
  %a = nvvm.mbarrier.arrive.shared %s : !llvm.ptr<3> -> i64
  %b = nvvm.mbarrier.arrive.nocomplete.shared %s, %n : !llvm.ptr<3>, i32 -> i64
  nvvm.cp.async.mbarrier.arrive.shared %s {noinc = true} : !llvm.ptr<3>
  nvvm.mbarrier.inval.shared %s : !llvm.ptr<3>
  llvm.return
}
// -----
// Last read by 21.
llvm.func @f(%s: !llvm.ptr<3>, %n: i32, %c: i1) {
  nvvm.mbarrier.arrive.expect_tx.shared %s, %n, predicate = %c : !llvm.ptr<3>, i32, i1
  nvvm.mbarrier.try_wait.parity.shared %s, %n, %n : !llvm.ptr<3>, i32, i32
  llvm.return
}
// -----
// Last read by 21.
llvm.func @f() {
  nvvm.griddepcontrol.wait
  nvvm.griddepcontrol.launch.dependents
  llvm.return
}
// -----
// Last read by 21.
llvm.func @f(%p: !llvm.ptr, %c: i1) {
  nvvm.prefetch.tensormap %p : !llvm.ptr
  nvvm.prefetch.tensormap %p, predicate = %c : !llvm.ptr, i1
  llvm.return
}
// -----
// Last read by 21.
llvm.func @f(%g: !llvm.ptr<1>) {
  nvvm.prefetch level = L2, %g, evict_priority = evict_last : !llvm.ptr<1>
  llvm.return
}
// -----
// Last read by 20.
llvm.func @f(%n: i32, %c: i1) {
  %v = nvvm.vote.ballot.sync %n, %c : i32
  llvm.return
}
// -----
// Last read by 20.
llvm.func @f(%x: f32) {
  %v = nvvm.cvt.float.to.tf32 %x {rnd = #nvvm.fp_rnd_mode<rna>}
  llvm.return
}
// -----
// Last read by 21.
llvm.func @f(%x: f32, %h: vector<2xf16>, %b: vector<2xbf16>) {
  %a = nvvm.convert.f32x2.to.f8x2 <e4m3> %x, %x {rnd = #nvvm.fp_rnd_mode<rn>, sat = #nvvm.sat_mode<satfinite>} : i16
  %c = nvvm.convert.f32x2.to.f6x2 <e3m2> %x, %x : i16
  %d = nvvm.convert.f16x2.to.f8x2 <e5m2> %h : vector<2xf16> -> i16
  %e = nvvm.convert.bf16x2.to.f8x2 <ue8m0> %b {rnd = #nvvm.fp_rnd_mode<rz>} : vector<2xbf16> -> i16
  llvm.return
}
// -----
// Last read by 21.
llvm.func @f(%s: !llvm.ptr<3>, %n: i32) {
  nvvm.tcgen05.alloc %s, %n {group = #nvvm.tcgen05_group<cta_2>} : !llvm.ptr<3>, i32
  llvm.return
}
// -----
// Last read by 21.
llvm.func @f(%p: !llvm.ptr, %s: !llvm.ptr<3>, %n: i32, %c: i1) {
  nvvm.cp.async.bulk.tensor.global.shared.cta %p, %s, box[%n, %n] : !llvm.ptr, !llvm.ptr<3>, i32, i32
  nvvm.cp.async.bulk.tensor.global.shared.cta %p, %s, box[%n], predicate = %c : !llvm.ptr, !llvm.ptr<3>, i32, i1
  llvm.return
}
// -----
// Last read by 21.
llvm.func @f(%p: !llvm.ptr, %s: !llvm.ptr<3>, %n: i32) {
  nvvm.cp.async.bulk.tensor.shared.cluster.global %s, %p, %s, box[%n] : !llvm.ptr<3>, !llvm.ptr
  llvm.return
}
// -----
// Last read by 21.
llvm.func @f(%p: !llvm.ptr, %n: i32, %o: i16) {
  nvvm.cp.async.bulk.tensor.prefetch %p, box[%n, %n, %n] im2col[%o] : !llvm.ptr
  nvvm.cp.async.bulk.tensor.prefetch %p, box[%n] : !llvm.ptr
  llvm.return
}
// -----
// Last read by 21.
llvm.func @f(%n: i32, %c: i1) {
  %a = nvvm.inline_ptx "mov.b32 $0, $1;" (%n) : i32 -> i32
  nvvm.inline_ptx "nanosleep.u32 $0;" (%n), predicate = %c : i32, i1
  llvm.return
}
// -----
// Last read by 21.
llvm.func @f(%n: i32) {
  nvvm.barrier
  nvvm.barrier id = %n number_of_threads = %n
  nvvm.barrier id = %n
  llvm.return
}
// -----
// Last read by 19.
llvm.func @f() {
  nvvm.wgmma.wait.group.sync.aligned 1
  llvm.return
}
// -----
// Last read by 19.
llvm.func @f() {
  %v = llvm.intr.experimental.stepvector : vector<4xi32>
  llvm.return
}
// -----
// Last read by 20.
llvm.func @f(%p: !llvm.ptr) {
  %a = llvm.getelementptr inbounds %p[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %b = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.return
}
// -----
// Last read by 20.
llvm.func @f(%n: i32) {
  %a = llvm.add %n, %n overflow<nsw> : i32
  %b = llvm.mul %n, %n overflow<nsw, nuw> : i32
  %c = llvm.sub %n, %n : i32
  %d = llvm.trunc %n : i32 to i8
  llvm.return
}
// -----
// Last read by 20, and first by 19.
llvm.func @f(%x: f32) {
  %a = llvm.call_intrinsic "llvm.sqrt.f32"(%x) : (f32) -> f32 {fastmathFlags = #llvm.fastmath<nnan>}
  llvm.return
}
// -----
// Last read by 19.
llvm.func @f(%c: i1) {
  "llvm.intr.assume"(%c) : (i1) -> ()
  llvm.return
}
// -----
// Last read by 21.
llvm.func @f(%n: i32) {
  %a = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start 4, %a : !llvm.ptr
  llvm.return
}
// -----
// Last read by 21.
llvm.func @f(%v: vector<4xf32>, %x: f32, %n: i32) {
  %i = arith.constant 1 : index
  %z = arith.constant dense<1.0> : vector<f32>
  %a = vector.splat %x : vector<4xf32>
  %b = vector.extractelement %v[%i : index] : vector<4xf32>
  %c = vector.insertelement %x, %v[%i : index] : vector<4xf32>
  %d = vector.extractelement %v[%n : i32] : vector<4xf32>
  %e = vector.insertelement %x, %v[%n : i32] : vector<4xf32>
  %f = vector.extractelement %z[] : vector<f32>
  %g = vector.insertelement %x, %z[] : vector<f32>
  llvm.return
}
// -----
// Last read by 21.
llvm.func @f(%v: vector<4xf32>) {
  %a = vector.flat_transpose %v {columns = 2 : i32, rows = 2 : i32} : vector<4xf32> -> vector<4xf32>
  %b = vector.matrix_multiply %v, %v {lhs_columns = 2 : i32, lhs_rows = 2 : i32, rhs_columns = 2 : i32} : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  llvm.return
}
// -----
// Last read by 17.
llvm.func @f(%x: f32) {
  %a = arith.maxf %x, %x : f32
  %b = arith.minf %x, %x : f32
  llvm.return
}
// -----
// Last read by 19.
gpu.module @m {
  gpu.func @f(%n: i32) kernel {
    gpu.printf "%d %d" %n, %n : i32, i32
    gpu.return
  }
}
// -----
// Last read by 21.
llvm.func @f(%x: f32) {
  %k = arith.constant 1 : i32
  %w = arith.constant 16 : i32
  %a, %b = gpu.rotate %x, %k, %w : f32
  llvm.return
}
// -----
// Last read by 19.
llvm.func @f() attributes {memory = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none>}
// -----
// Last read by 21.
llvm.func @f() attributes {approx_func_fp_math = true, unsafe_fp_math = true} {
  llvm.return
}
// -----
// Last read by 20.
llvm.func @f() {
  llvm.return
}
llvm.mlir.global_ctors {ctors = [@f], priorities = [1 : i32]}
// -----
// Last read by 19.
llvm.func @g(i32)
llvm.func @personality(...) -> i32
llvm.func @f(%n: i32) attributes {personality = @personality} {
  llvm.call @g(%n) : (i32) -> ()
  llvm.invoke @g(%n) to ^next unwind ^pad : (i32) -> ()
^next:
  llvm.return
^pad:
  %l = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.return
}
// -----
// Last read by 19.
#file = #llvm.di_file<"a.c" in "/">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = true, emissionKind = Full>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#variable = #llvm.di_global_variable<scope = #unit, name = "g", file = #file, line = 1, type = #int, isDefined = true>
llvm.mlir.global @g(1 : i32) {dbg_expr = #llvm.di_global_variable_expression<var = #variable, expr = <>>} : i32
// -----
// Last read by 19.
#file = #llvm.di_file<"a.c" in "/">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = true, emissionKind = Full>
#self = #llvm.di_composite_type<tag = DW_TAG_null, recId = distinct[1]<>>
#next = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #self, sizeInBits = 64>
#node = #llvm.di_composite_type<tag = DW_TAG_structure_type, recId = distinct[1]<>, name = "node", sizeInBits = 64, elements = #next>
#f = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, scope = #file, name = "f", file = #file, subprogramFlags = Definition, type = #llvm.di_subroutine_type<types = #node>>
llvm.func @f() {
  llvm.return
} loc(fused<#f>["a.c":1:1])
// -----
// Last read by 20.
llvm.func @f(!llvm.vec<4 x ptr>)
// -----
// Last read by 20.
llvm.func @f(%g: !llvm.ptr<1>, %s: !llvm.ptr<3>, %n: i32) {
  nvvm.cp.async.bulk.shared.cluster.global %s, %g, %s, %n : !llvm.ptr<3>, !llvm.ptr<1>
  nvvm.cp.async.bulk.shared.cluster.shared.cta %s, %s, %s, %n : !llvm.ptr<3>, !llvm.ptr<3>
  llvm.return
}
// -----
// Last read by 17.
llvm.func @f(%p: !llvm.ptr<i32>) {
  %v = llvm.load %p : !llvm.ptr<i32>
  llvm.return
}
// -----
// Last read by 17.
llvm.func @f() {
  %p = llvm.mlir.null : !llvm.ptr
  llvm.return
}
// -----
// Last read by 17.
llvm.func @f(%v: vector<4xi32>) {
  %x = vector.extract %v[0] : vector<4xi32>
  llvm.return
}
// -----
// Last read by 16.
llvm.func @f(%p: !llvm.ptr<i32>, %n: i32) {
  %v = llvm.atomicrmw add %p, %n monotonic : i32
  llvm.return
}
// -----
// Last read by 16.
llvm.func @f(%n: i32) {
  %t = llvm.mlir.constant(true) : i1
  %v = "llvm.intr.ctlz"(%n, %t) : (i32, i1) -> i32
  llvm.return
}
// -----
// Last read by 16.
llvm.func @f(%c: i1) {
  llvm.cond_br %c weights(dense<[1, 2]> : vector<2xi32>), ^a, ^b
  ^a: llvm.return
  ^b:
  llvm.return
}
// -----
// Last read by 15.
llvm.func @f(%s: !llvm.struct<(i32)>) {
  %v = llvm.extractvalue %s[0 : i32] : !llvm.struct<(i32)>
  llvm.return
}
// -----
// Last read by 19.
llvm.func @f(!llvm.x86_mmx)
// -----
// Last read by 17.
#file = #llvm.di_file<"a.c" in "/">
#unit = #llvm.di_compile_unit<sourceLanguage = DW_LANG_C, file = #file, producer = "c", isOptimized = true, emissionKind = Full>
#type = #llvm.di_subroutine_type<callingConvention = DW_CC_normal>
#f = #llvm.di_subprogram<compileUnit = #unit, scope = #file, name = "f", file = #file, line = 1, scopeLine = 1, subprogramFlags = Definition, type = #type>
llvm.func @f() {
  llvm.return
} loc(fused<#f>["a.c":1:1])
// -----
// Last read by 21.
llvm.func @f(%s: !llvm.ptr<3>, %a: i64) {
  // Translated otherwise: the intrinsic has a new name.
  %c = nvvm.mbarrier.test.wait.shared %s, %a : !llvm.ptr<3>, i64 -> i1
  llvm.return
}
// -----
// Last read by 18.
func.func @f(%m: memref<8xf32>) {
  %e = memref.expand_shape %m [[0, 1]] : memref<8xf32> into memref<2x4xf32>
  return
}
// -----
// Last read by 21.
llvm.func @f(%p: !llvm.ptr, %n: i32) {
  // Translated otherwise: LLVM marks only an alloca now.
  %a = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  %b = llvm.bitcast %a : !llvm.ptr to !llvm.ptr
  llvm.intr.lifetime.start 4, %b : !llvm.ptr
  llvm.intr.lifetime.end 4, %p : !llvm.ptr
  llvm.return
}
// -----
// Last read by 15.
llvm.func @f(%v: vector<2xi32>) {
  %s = llvm.shufflevector %v, %v [1 : i32, -1 : i32] : vector<2xi32>, vector<2xi32>
  llvm.return
}
// -----
// Last read by 16.
llvm.func @f(%p: !llvm.ptr<struct<(i32, array<4 x f32>)>>, %i: i64) -> f32 {
  %a = llvm.getelementptr %p[%i, 1, %i] : (!llvm.ptr<struct<(i32, array<4 x f32>)>>, i64, i64) -> !llvm.ptr<f32>
  %b = llvm.getelementptr %a[%i] : (!llvm.ptr<f32>, i64) -> !llvm.ptr<f32>
  %x = llvm.load %b : !llvm.ptr<f32>
  %y = llvm.fadd %x, %x : f32
  llvm.return %y : f32
}
