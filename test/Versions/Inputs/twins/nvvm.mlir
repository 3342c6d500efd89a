llvm.func @f(%i: i32, %n: i32) {
  nvvm.barrier id = %i {aligned = false}
  nvvm.barrier id = %i number_of_threads = %n {aligned = false}
  nvvm.barrier.arrive id = %i number_of_threads = %n {aligned = false}
  %q = nvvm.barrier.reduction #nvvm.reduction<popc> %n -> i32
  llvm.return
}
// Twin:
llvm.func @f(%i: i32, %n: i32) {
  llvm.call_intrinsic "llvm.nvvm.barrier.cta.sync.all"(%i) : (i32) -> ()
  llvm.call_intrinsic "llvm.nvvm.barrier.cta.sync.count"(%i, %n) : (i32, i32) -> ()
  llvm.call_intrinsic "llvm.nvvm.barrier.cta.arrive.count"(%i, %n) : (i32, i32) -> ()
  %q = nvvm.barrier #nvvm.reduction<popc> %n -> i32
  llvm.return
}
// -----
llvm.func @f(%a: f32, %d: f64) {
  %0 = nvvm.sin %a {ftz = true} : f32
  %1 = nvvm.log2 %a : f32
  %2 = nvvm.ex2 %a {ftz = true} : f32
  %3 = nvvm.rsqrt %d : f64
  %4 = nvvm.sqrt %a {rnd = #nvvm.fp_rnd_mode<rz>} : f32
  %5 = nvvm.divf %a, %a {full = true} : f32
  %6 = nvvm.subf %a, %0 {ftz = true, sat = #nvvm.sat_mode<sat>} : f32
  %7 = nvvm.fma %d, %d, %d {rnd = #nvvm.fp_rnd_mode<rm>} : f64
  llvm.return
}
// Twin:
llvm.func @f(%a: f32, %d: f64) {
  %0 = llvm.call_intrinsic "llvm.nvvm.sin.approx.ftz.f"(%a) : (f32) -> f32
  %1 = llvm.call_intrinsic "llvm.nvvm.lg2.approx.f"(%a) : (f32) -> f32
  %2 = llvm.call_intrinsic "llvm.nvvm.ex2.approx.ftz"(%a) : (f32) -> f32
  %3 = llvm.call_intrinsic "llvm.nvvm.rsqrt.approx.d"(%d) : (f64) -> f64
  %4 = llvm.call_intrinsic "llvm.nvvm.sqrt.rz.f"(%a) : (f32) -> f32
  %5 = llvm.call_intrinsic "llvm.nvvm.div.full"(%a, %a) : (f32, f32) -> f32
  %n = llvm.fneg %0 : f32
  %6 = llvm.call_intrinsic "llvm.nvvm.add.rn.ftz.sat.f"(%a, %n) : (f32, f32) -> f32
  %7 = llvm.call_intrinsic "llvm.nvvm.fma.rm.d"(%d, %d, %d) : (f64, f64, f64) -> f64
  llvm.return
}
// -----
llvm.func @f(%v: i32) {
  %r = "nvvm.redux.sync"(%v, %v) <{abs = false, kind = #nvvm<reduction_kind add>, nan = false}> : (i32, i32) -> i32
  llvm.return
}
// Twin:
llvm.func @f(%v: i32) {
  %r = "nvvm.redux.sync"(%v, %v) <{abs = false, kind = #nvvm<redux_kind add>, nan = false}> : (i32, i32) -> i32
  llvm.return
}
// -----
llvm.func @f(%t: !llvm.ptr<6>, %d: i64, %i: i32, %e: i1) {
  nvvm.tcgen05.mma.block_scale %t, %d, %d, %i, %e, %t, %t {ctaGroup = #nvvm.cta_group<cta_1>, kind = #nvvm.tcgen05_mma_kind<mxf4>} : (!llvm.ptr<6>, i64, i64, i32, i1, !llvm.ptr<6>, !llvm.ptr<6>)
  llvm.return
}
// Twin:
llvm.func @f(%t: !llvm.ptr<6>, %d: i64, %i: i32, %e: i1) {
  nvvm.tcgen05.mma.block_scale %t, %d, %d, %i, %e, %t, %t {ctaGroup = #nvvm.cta_group<cta_1>, kind = #nvvm.block_scale_kind<mxf4>} : (!llvm.ptr<6>, i64, i64, i32, i1, !llvm.ptr<6>, !llvm.ptr<6>)
  llvm.return
}
// -----
llvm.func @f(%a: f32, %r: i32) {
  %h = nvvm.convert.f32x2.to.f16x2 %a, %a random_bits = %r rnd = <rs> relu = true : vector<2xf16>
  %q = nvvm.convert.f32x2.to.f8x2 %a, %a rnd = <rn> sat = <satfinite> : i16 (f8E4M3FN)
  llvm.return
}
// Twin:
llvm.func @f(%a: f32, %r: i32) {
  %h = nvvm.convert.f32x2.to.f16x2 %a, %a, %r {relu = true, rnd = #nvvm.fp_rnd_mode<rs>} : vector<2xf16>
  %q = nvvm.convert.f32x2.to.f8x2 %a, %a {rnd = #nvvm.fp_rnd_mode<rn>, sat = #nvvm.sat_mode<satfinite>} : i16 (f8E4M3FN)
  llvm.return
}
// -----
llvm.func @f(%s: !llvm.ptr<3>, %i: i32) {
  %x = "nvvm.shfl.sync"(%i, %i, %i, %i) <{kind = #nvvm.shfl_kind<bfly>}> : (i32, i32, i32, i32) -> i32
  %r = "nvvm.redux.sync"(%i, %i) <{abs = false, kind = #nvvm.reduction_kind<add>, nan = false}> : (i32, i32) -> i32
  %a = "nvvm.mbarrier.arrive"(%s, %i) <{operandSegmentSizes = array<i32: 1, 1, 0>, relaxed = false, scope = #nvvm.mem_scope<cta>}> : (!llvm.ptr<3>, i32) -> i64
  llvm.return
}
// Twin:
llvm.func @f(%s: !llvm.ptr<3>, %i: i32) {
  %x = "nvvm.shfl.sync"(%i, %i, %i, %i) <{kind = #nvvm<shfl_kind bfly>}> : (i32, i32, i32, i32) -> i32
  %r = "nvvm.redux.sync"(%i, %i) <{abs = false, kind = #nvvm<redux_kind add>, nan = false}> : (i32, i32) -> i32
  %a = "nvvm.mbarrier.arrive"(%s, %i) <{relaxed = false, scope = #nvvm.mem_scope<cta>}> : (!llvm.ptr<3>, i32) -> i64
  llvm.return
}
// -----
llvm.func @f(%s: !llvm.ptr<3>, %h: vector<2xf16>, %i: i32, %c: f32) {
  %l = nvvm.ldmatrix %s, num = 1, layout = <row>, shape = <m = 8, n = 8>, element_type = <b16> : (!llvm.ptr<3>) -> i32
  nvvm.stmatrix %s, %l layout = <col>, shape = <m = 8, n = 8>, element_type = <b16> : !llvm.ptr<3>, i32
  %m = nvvm.mma.sync A[%i, %i]  B[%i]  C[%c, %c, %c, %c]  shape = <m = 16, n = 8, k = 8>, layout_a = row, layout_b = col, multiplicand_a_ptx_type = bf16, multiplicand_b_ptx_type = bf16 : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  %w = nvvm.wmma.load %s, %i, m = 16, n = 16, k = 8, layout = <row>, element_type = <tf32>, fragment = a : (!llvm.ptr<3>) -> !llvm.struct<(i32, i32, i32, i32)>
  llvm.return
}
// Twin:
llvm.func @f(%s: !llvm.ptr<3>, %h: vector<2xf16>, %i: i32, %c: f32) {
  %l = nvvm.ldmatrix %s {eltType = #nvvm.ld_st_matrix_elt_type<b16>, layout = #nvvm.mma_layout<row>, num = 1 : i32, shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>} : (!llvm.ptr<3>) -> i32
  nvvm.stmatrix %s, %l {eltType = #nvvm.ld_st_matrix_elt_type<b16>, layout = #nvvm.mma_layout<col>, shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>} : !llvm.ptr<3>, i32
  %m = nvvm.mma.sync A[%i, %i] B[%i] C[%c, %c, %c, %c] {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, multiplicandAPtxType = #nvvm.mma_type<bf16>, multiplicandBPtxType = #nvvm.mma_type<bf16>, shape = #nvvm.shape<m = 16, n = 8, k = 8>} : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  %w = nvvm.wmma.load %s, %i {eltype = #nvvm.mma_type<tf32>, frag = #nvvm.mma_frag<a>, k = 8 : i32, layout = #nvvm.mma_layout<row>, m = 16 : i32, n = 16 : i32} : (!llvm.ptr<3>) -> !llvm.struct<(i32, i32, i32, i32)>
  llvm.return
}
// -----
llvm.func @f(%s: !llvm.ptr<3>, %i: i32, %p: !llvm.ptr, %n: i64) {
  nvvm.fence.proxy <async.shared>, space = <cta>
  nvvm.fence.sync_restrict <acquire>
  nvvm.fence.proxy.release gpu
  nvvm.memory.barrier cta
  nvvm.cluster.arrive aligned
  nvvm.cp.async.bulk.wait_group 0 read
  nvvm.cp.async.mbarrier.arrive %s noinc = true : !llvm.ptr<3>
  %a = nvvm.mbarrier.arrive %s scope = cluster relaxed = true : !llvm.ptr<3> -> i64
  %x = nvvm.shfl.sync bfly %i, %i, %i, %i return_value_and_is_valid : i32 -> !llvm.struct<(i32, i1)>
  nvvm.barrier number_of_threads = %i id = %i
  nvvm.st.bulk %p, size = %n : !llvm.ptr, i64
  llvm.return
}
// Twin:
llvm.func @f(%s: !llvm.ptr<3>, %i: i32, %p: !llvm.ptr, %n: i64) {
  nvvm.fence.proxy {kind = #nvvm.proxy_kind<async.shared>, space = #nvvm.shared_space<cta>}
  nvvm.fence.sync_restrict {order = #nvvm.mem_order<acquire>}
  nvvm.fence.proxy.release <gpu>
  nvvm.memory.barrier <cta>
  nvvm.cluster.arrive {aligned}
  nvvm.cp.async.bulk.wait_group 0 {read}
  nvvm.cp.async.mbarrier.arrive %s {noinc = true} : !llvm.ptr<3>
  %a = nvvm.mbarrier.arrive %s {relaxed = true, scope = #nvvm.mem_scope<cluster>} : !llvm.ptr<3> -> i64
  %x = nvvm.shfl.sync bfly %i, %i, %i, %i {return_value_and_is_valid} : i32 -> !llvm.struct<(i32, i1)>
  nvvm.barrier id = %i number_of_threads = %i
  nvvm.st.bulk %p, size = %n : !llvm.ptr
  llvm.return
}
// -----
llvm.func @f(%t: !llvm.ptr<6>, %d: i64, %i: i32, %e: i1, %s: !llvm.ptr<3>) {
  nvvm.tcgen05.alloc %s, %i, group = <cta_2> : !llvm.ptr<3>, i32
  nvvm.tcgen05.cp %t, %d, shape = shape_64x128b group = <cta_2> multicast = warpx2_01_23 source_format = <b6x16_p32>
  %l = nvvm.tcgen05.ld %t pack shape = shape_32x32b : vector<2xi32>
  nvvm.tcgen05.mma %t, %t, %d, %i, %e, kind = f16, cta_group = <cta_1> collector_a = lastuse a_shift : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1)
  nvvm.tcgen05.mma.ws %t, %d, %d, %i, %e kind = tf32 collector_b_buffer = b1 collector_b = fill : (!llvm.ptr<6>, i64, i64, i32, i1)
  llvm.return
}
// Twin:
llvm.func @f(%t: !llvm.ptr<6>, %d: i64, %i: i32, %e: i1, %s: !llvm.ptr<3>) {
  nvvm.tcgen05.alloc %s, %i {group = #nvvm.cta_group<cta_2>} : !llvm.ptr<3>, i32
  nvvm.tcgen05.cp %t, %d {group = #nvvm.cta_group<cta_2>, multicast = #nvvm.tcgen05_cp_multicast<warpx2_01_23>, shape = #nvvm.tcgen05_cp_shape<shape_64x128b>, srcFormat = #nvvm.tcgen05_cp_src_fmt<b6x16_p32>}
  %l = nvvm.tcgen05.ld %t pack {shape = #nvvm.tcgen05_ldst_shape<shape_32x32b>} : vector<2xi32>
  nvvm.tcgen05.mma %t, %t, %d, %i, %e {aShift, collectorOp = #nvvm.tcgen05_mma_collectorop<lastuse>, ctaGroup = #nvvm.cta_group<cta_1>, kind = #nvvm.tcgen05_mma_kind<f16>} : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1)
  nvvm.tcgen05.mma.ws %t, %d, %d, %i, %e {collectorBBuffer = #nvvm.tcgen05_mma_collectorb<b1>, collectorOp = #nvvm.tcgen05_mma_collectorop<fill>, kind = #nvvm.tcgen05_mma_kind<tf32>} : (!llvm.ptr<6>, i64, i64, i32, i1)
  llvm.return
}
// -----
llvm.func @f(%s: !llvm.ptr<3>, %i: i32, %p: !llvm.ptr, %e: i1) {
  nvvm.cp.async.bulk.tensor.shared.cluster.global %s, %p, %s, box[%i] cta_only = true : !llvm.ptr<3>, !llvm.ptr
  nvvm.cp.async.bulk.tensor.reduce %p, %s, box[%i, %i, %i], reduction = add mode = im2col : !llvm.ptr, !llvm.ptr<3>
  nvvm.cp.async.bulk.tensor.global.shared.cta %p, %s, box[%i] predicate = %e : !llvm.ptr, !llvm.ptr<3>
  llvm.return
}
// Twin:
llvm.func @f(%s: !llvm.ptr<3>, %i: i32, %p: !llvm.ptr, %e: i1) {
  nvvm.cp.async.bulk.tensor.shared.cluster.global %s, %p, %s, box[%i] {isCTAOnly = true} : !llvm.ptr<3>, !llvm.ptr
  nvvm.cp.async.bulk.tensor.reduce %p, %s, box[%i, %i, %i] {mode = #nvvm.tma_store_mode<im2col>, redKind = #nvvm.tma_redux_kind<add>} : !llvm.ptr, !llvm.ptr<3>
  nvvm.cp.async.bulk.tensor.global.shared.cta %p, %s, box[%i], predicate = %e : !llvm.ptr, !llvm.ptr<3>
  llvm.return
}
// -----
llvm.func @f(%a: f32, %h: f16, %i: i32, %s: !llvm.ptr<3>) {
  %r = nvvm.addf %h, %h : f16
  llvm.return
}
// Refused: nvvm.addf
// -----
llvm.func @f(%a: f32, %h: f16, %i: i32, %s: !llvm.ptr<3>) {
  %r = nvvm.mulf %a, %a sat = <sat> : f32
  llvm.return
}
// Refused: nvvm.mulf
// -----
llvm.func @f(%a: f32, %h: f16, %i: i32, %s: !llvm.ptr<3>) {
  %r = nvvm.fma %h, %h, %h, rnd = <rn> oob = true : f16
  llvm.return
}
// Refused: nvvm.fma
// -----
llvm.func @f(%a: f32, %h: f16, %i: i32, %s: !llvm.ptr<3>) {
  %r = nvvm.convert.f32x2.to.f16x2 %a, %a rnd = <rn> pzo = true : vector<2xf16>
  llvm.return
}
// Refused: pzo
// -----
llvm.func @f(%a: f32, %h: f16, %i: i32, %s: !llvm.ptr<3>) {
  %r = nvvm.convert.f32x2.to.f6x2 %a, %a rnd = <rz> : i16 (f6E2M3FN)
  llvm.return
}
// Refused: rnd
// -----
llvm.func @f(%a: f32, %h: f16, %i: i32, %s: !llvm.ptr<3>) {
  %r = nvvm.barrier.reduction #nvvm.reduction<popc> %i -> i32 aligned = false
  llvm.return
}
// Refused: aligned
// -----
llvm.func @f(%a: f32, %h: f16, %i: i32, %s: !llvm.ptr<3>) {
  %r = "nvvm.mbarrier.arrive"(%s, %i) <{operandSegmentSizes = array<i32: 1, 0, 1>}> : (!llvm.ptr<3>, i32) -> i64
  llvm.return
}
// Refused: nvvm.mbarrier.arrive
// -----
llvm.func @f(%i: i32) {
  nvvm.barrier aligned = false
  "nvvm.barrier"(%i) <{aligned = false, operandSegmentSizes = array<i32: 1, 0>}> : (i32) -> ()
  nvvm.barrier id = %i aligned = true
  llvm.return
}
// Twin:
llvm.func @f(%i: i32) {
  %z = llvm.mlir.constant(0 : i32) : i32
  llvm.call_intrinsic "llvm.nvvm.barrier.cta.sync.all"(%z) : (i32) -> ()
  llvm.call_intrinsic "llvm.nvvm.barrier.cta.sync.all"(%i) : (i32) -> ()
  nvvm.barrier id = %i
  llvm.return
}
