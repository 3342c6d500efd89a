llvm.func @f(%r: !llvm.ptr<8>, %o: i32, %g: !llvm.ptr<1>, %s: !llvm.ptr<3>) {
  %v = rocdl.raw.ptr.buffer.load %r, %o, %o, gfx942<sc0|nt> : f32
  %u = "rocdl.raw.ptr.buffer.load"(%r, %o, %o) <{aux = #rocdl<pre_gfx12_cache_policy glc|slc>}> : (!llvm.ptr<8>, i32, i32) -> f32
  %w = rocdl.raw.ptr.buffer.atomic.fadd %v, %r, %o, %o, gfx12_atomic<nv> : f32
  %x = rocdl.raw.ptr.buffer.atomic.cmpswap %o, %o, %r, %o, %o, 3 : i32
  rocdl.global.load.lds %g, %s, 4, 0, gfx942<sc1>
  rocdl.global.prefetch %g, gfx12<nt_rt|scope_se> : !llvm.ptr<1>
  rocdl.sched.group.barrier valu|all_vmem, 1, 0
  llvm.return
}
// Twin:
llvm.func @f(%r: !llvm.ptr<8>, %o: i32, %g: !llvm.ptr<1>, %s: !llvm.ptr<3>) {
  %k3 = llvm.mlir.constant(3 : i32) : i32
  %k32 = llvm.mlir.constant(32 : i32) : i32
  %v = rocdl.raw.ptr.buffer.load %r, %o, %o, %k3 : f32
  %u = "rocdl.raw.ptr.buffer.load"(%r, %o, %o, %k3) : (!llvm.ptr<8>, i32, i32, i32) -> f32
  %w = llvm.call_intrinsic "llvm.amdgcn.raw.ptr.buffer.atomic.fadd"(%v, %r, %o, %o, %k32) : (f32, !llvm.ptr<8>, i32, i32, i32) -> f32
  %x = rocdl.raw.ptr.buffer.atomic.cmpswap %o, %o, %r, %o, %o, %k3 : i32
  rocdl.global.load.lds %g, %s, 4, 0, 16
  rocdl.global.prefetch %g, scope 12 : !llvm.ptr<1>
  rocdl.sched.group.barrier 18, 1, 0
  llvm.return
}
// -----
llvm.func @f(%d: f64, %c: vector<4xf64>, %x: vector<8xi32>, %f: vector<4xf32>, %i: i32, %h: vector<4xf16>, %k: vector<8xf16>) {
  %a = rocdl.mfma.f64.16x16x4f64 %d, %d, %c, 0, 0, neg_a|neg_c : (f64, f64, vector<4xf64>) -> vector<4xf64>
  %b = rocdl.mfma.scale.f32.16x16x128.f8f6f4 %x, %x, %f, fp8_e4m3, fp8_e5m2, 0, %i, 1, %i : (vector<8xi32>, vector<8xi32>, vector<4xf32>, i32, i32) -> vector<4xf32>
  %s = rocdl.smfmac.f32.16x16x32.f16 %h, %k, %f, %i, 0, 1 : (vector<4xf16>, vector<8xf16>, vector<4xf32>, i32) -> vector<4xf32>
  %g = "rocdl.mfma.f32.16x16x16f16"(%h, %h, %f) <{abid = 0 : i32, blgp = #rocdl<mfma_perm_b bcast_second_16>, cbsz = 1 : i32}> : (vector<4xf16>, vector<4xf16>, vector<4xf32>) -> vector<4xf32>
  llvm.return
}
// Twin:
llvm.func @f(%d: f64, %c: vector<4xf64>, %x: vector<8xi32>, %f: vector<4xf32>, %i: i32, %h: vector<4xf16>, %k: vector<8xf16>) {
  %k0 = llvm.mlir.constant(0 : i32) : i32
  %k1 = llvm.mlir.constant(1 : i32) : i32
  %k5 = llvm.mlir.constant(5 : i32) : i32
  %a = rocdl.mfma.f64.16x16x4f64 %d, %d, %c, %k0, %k0, %k5 : (f64, f64, vector<4xf64>, i32, i32, i32) -> vector<4xf64>
  %b = rocdl.mfma.scale.f32.16x16x128.f8f6f4 %x, %x, %f, %k0, %k1, %k0, %i, %k1, %i : (vector<8xi32>, vector<8xi32>, vector<4xf32>, i32, i32, i32, i32, i32, i32) -> vector<4xf32>
  %s = rocdl.smfmac.f32.16x16x32.f16 %h, %k, %f, %i, %k0, %k1 : (vector<4xf16>, vector<8xf16>, vector<4xf32>, i32, i32, i32) -> vector<4xf32>
  %g = "rocdl.mfma.f32.16x16x16f16"(%h, %h, %f, %k1, %k0, %k5) : (vector<4xf16>, vector<4xf16>, vector<4xf32>, i32, i32, i32) -> vector<4xf32>
  llvm.return
}
// -----
llvm.func @f(%h: vector<2xf16>, %f: f32, %i: i32, %g: !llvm.ptr<1>, %s: !llvm.ptr<3>, %a: vector<8xf16>, %b: vector<16xf16>, %c: vector<8xf32>, %v: vector<2xi32>, %w: vector<4xi32>, %z: vector<8xi32>, %y: vector<32xf16>) {
  %0 = rocdl.wave.id : i32
  rocdl.wave.barrier
  %1 = rocdl.cluster.workgroup.id.x : i32
  %2 = rocdl.rsq %f f32 -> f32
  %3 = rocdl.fdot2 %h, %h, %f {clamp = true} : (vector<2xf16>, vector<2xf16>, f32) -> f32
  %4 = rocdl.sudot4 %i, %i, %i {signA = true} : (i32, i32, i32) -> i32
  %5 = rocdl.permlane16.var %i, %i, %i, false, true : (i32, i32, i32) -> i32
  rocdl.global.store.async.from.lds.b32 %g, %s, 0, 0 : !llvm.ptr<1>, !llvm.ptr<3>
  %6 = rocdl.swmmac.f32.16x16x32.f16 %a, %b, %c, %i : (vector<8xf16>, vector<16xf16>, vector<8xf32>, i32) -> vector<8xf32>
  %7 = rocdl.swmmac.i32.16x16x32.iu8 %v, %w, %z, %i {signB = true} : (vector<2xi32>, vector<4xi32>, vector<8xi32>, i32) -> vector<8xi32>
  %8 = rocdl.swmmac.f32.16x16x64.f16 %b, %y, %c, %i {reuseA = true} : (vector<16xf16>, vector<32xf16>, vector<8xf32>, i32) -> vector<8xf32>
  llvm.return
}
// Twin:
llvm.func @f(%h: vector<2xf16>, %f: f32, %i: i32, %g: !llvm.ptr<1>, %s: !llvm.ptr<3>, %a: vector<8xf16>, %b: vector<16xf16>, %c: vector<8xf32>, %v: vector<2xi32>, %w: vector<4xi32>, %z: vector<8xi32>, %y: vector<32xf16>) {
  %k0 = llvm.mlir.constant(0 : i32) : i32
  %no = llvm.mlir.constant(false) : i1
  %yes = llvm.mlir.constant(true) : i1
  %0 = llvm.call_intrinsic "llvm.amdgcn.wave.id"() : () -> i32
  llvm.call_intrinsic "llvm.amdgcn.wave.barrier"() : () -> ()
  %1 = llvm.call_intrinsic "llvm.amdgcn.cluster.workgroup.id.x"() : () -> i32
  %2 = llvm.call_intrinsic "llvm.amdgcn.rsq"(%f) : (f32) -> f32
  %3 = llvm.call_intrinsic "llvm.amdgcn.fdot2"(%h, %h, %f, %yes) : (vector<2xf16>, vector<2xf16>, f32, i1) -> f32
  %4 = llvm.call_intrinsic "llvm.amdgcn.sudot4"(%yes, %i, %no, %i, %i, %no) : (i1, i32, i1, i32, i32, i1) -> i32
  %5 = llvm.call_intrinsic "llvm.amdgcn.permlane16.var"(%i, %i, %i, %no, %yes) : (i32, i32, i32, i1, i1) -> i32
  llvm.call_intrinsic "llvm.amdgcn.global.store.async.from.lds.b32"(%g, %s, %k0, %k0) : (!llvm.ptr<1>, !llvm.ptr<3>, i32, i32) -> ()
  %6 = llvm.call_intrinsic "llvm.amdgcn.swmmac.f32.16x16x32.f16"(%a, %b, %c, %i) : (vector<8xf16>, vector<16xf16>, vector<8xf32>, i32) -> vector<8xf32>
  %7 = llvm.call_intrinsic "llvm.amdgcn.swmmac.i32.16x16x32.iu8"(%no, %v, %yes, %w, %z, %i, %no) : (i1, vector<2xi32>, i1, vector<4xi32>, vector<8xi32>, i32, i1) -> vector<8xi32>
  %8 = llvm.call_intrinsic "llvm.amdgcn.swmmac.f32.16x16x64.f16"(%no, %b, %no, %y, %c, %i, %yes, %no) : (i1, vector<16xf16>, i1, vector<32xf16>, vector<8xf32>, i32, i1, i1) -> vector<8xf32>
  llvm.return
}
// -----
llvm.func @f(%a: vector<16xf16>, %e: vector<8xf32>, %x: vector<16xi32>, %i: i32) {
  %n = rocdl.wmma.f32.16x16x32.f16 %a, %a, %e, modC = neg_abs {reuseA = true} : (vector<16xf16>, vector<16xf16>, vector<8xf32>) -> vector<8xf32>
  %s = rocdl.wmma.scale.f32.16x16x128.f8f6f4 %x, %x, %e, %i, %i, fmtA = fp8_e5m2, fmtB = fp8_e4m3, modC = none, scaleAType = row1, fmtScaleA = e8, scaleBType = row0, fmtScaleB = e8 : (vector<16xi32>, vector<16xi32>, vector<8xf32>, i32, i32) -> vector<8xf32>
  llvm.return
}
// Twin:
llvm.func @f(%a: vector<16xf16>, %e: vector<8xf32>, %x: vector<16xi32>, %i: i32) {
  %n = rocdl.wmma.f32.16x16x32.f16 %a, %a, %e {modC = 3 : i16, reuseA = true} : (vector<16xf16>, vector<16xf16>, vector<8xf32>) -> vector<8xf32>
  %s = rocdl.wmma.scale.f32.16x16x128.f8f6f4 %x, %x, %e, %i, %i {fmtA = 1 : i32, scaleAType = 1 : i32} : (vector<16xi32>, vector<16xi32>, vector<8xf32>, i32, i32) -> vector<8xf32>
  llvm.return
}
// -----
llvm.func @f(%w: vector<4xi32>, %z: vector<8xi32>, %r: !llvm.ptr<8>, %o: i32) {
  %a = rocdl.wmma.i32.16x16x16.iu8 %w, %w, %z <signA = true, clamp = true> : (vector<4xi32>, vector<4xi32>, vector<8xi32>) -> vector<8xi32>
  %b = rocdl.wmma.i32.16x16x16.iu8 %w, %w, %z <{signB = true}> : (vector<4xi32>, vector<4xi32>, vector<8xi32>) -> vector<8xi32>
  %v = rocdl.raw.ptr.buffer.load %r, %o, %o, 0 <alias_scopes = [#llvm.alias_scope<id = "s", domain = <id = "d">>]> : f32
  llvm.return
}
// Twin:
llvm.func @f(%w: vector<4xi32>, %z: vector<8xi32>, %r: !llvm.ptr<8>, %o: i32) {
  %k0 = llvm.mlir.constant(0 : i32) : i32
  %a = rocdl.wmma.i32.16x16x16.iu8 %w, %w, %z {clamp = true, signA = true} : (vector<4xi32>, vector<4xi32>, vector<8xi32>) -> vector<8xi32>
  %b = rocdl.wmma.i32.16x16x16.iu8 %w, %w, %z {signB = true} : (vector<4xi32>, vector<4xi32>, vector<8xi32>) -> vector<8xi32>
  %v = rocdl.raw.ptr.buffer.load %r, %o, %o, %k0 {alias_scopes = [#llvm.alias_scope<id = "s", domain = <id = "d">>]} : f32
  llvm.return
}
// -----
llvm.func @f() {
  rocdl.wait.asyncmark 1
  llvm.return
}
// Refused: rocdl.wait.asyncmark
