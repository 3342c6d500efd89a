// Spellings of MLIR 22, most of which some older version refuses.
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  %a = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %a : !llvm.ptr
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
  llvm.call %p(%n) : !llvm.ptr, (i32 {llvm.noundef}) -> ()
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  llvm.intr.trap
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  llvm.intr.debugtrap
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  %a = llvm.intr.scmp(%n, %n) : (i32, i32) -> i32
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  %a = arith.divsi %n, %n exact : i32
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  rocdl.s.barrier.signal id = -1
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  %a = llvm.mlir.undef : vector<4x!llvm.ptr>
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  %a = llvm.mlir.undef : vector<4x!llvm.ptr<3>>
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  %a = llvm.getelementptr nuw %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  %a = llvm.getelementptr nusw %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  %a = llvm.getelementptr inbounds|nuw %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  %a = llvm.getelementptr inbounds %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  llvm.call @f(%p, %n, %c, %x) : (!llvm.ptr, i32 {llvm.noundef}, i1, f32) -> ()
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  llvm.call @f(%p, %n, %c, %x) {a.b} : (!llvm.ptr, i32, i1, f32) -> ()
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  %a = llvm.call_intrinsic "llvm.sqrt.f32"(%x) {fastmathFlags = #llvm.fastmath<nnan>} : (f32) -> f32
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  %a = llvm.intr.tan(%x) : (f32) -> f32
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  %a = llvm.intr.tanh(%x) : (f32) -> f32
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  %a = arith.trunci %n overflow<nsw> : i32 to i8
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  rocdl.s.waitcnt 0
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  llvm.intr.assume %c : i1
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  %a = llvm.intr.stepvector : vector<4xi32>
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  %a = llvm.sdiv exact %n, %n : i32
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  %a = llvm.or disjoint %n, %n : i32
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  %a = llvm.zext nneg %n : i32 to i64
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  %a = llvm.trunc %n overflow<nsw> : i32 to i8
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  %a = llvm.add %n, %n overflow<nsw> : i32
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  gpu.printf "%d", %n : i32
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  %a = nvvm.read.ptx.sreg.tid.x range <i32, 0, 64> : i32
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  %a = rocdl.workitem.id.x range <i32, 0, 64> : i32
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  %a = llvm.mlir.zero : !llvm.ptr
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1, %x: f32) {
  %a = llvm.mlir.poison : i32
  llvm.return
}
// -----
llvm.func @f() attributes {memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>}
// -----
llvm.func @f() attributes {memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = write, targetMem0 = none, targetMem1 = none>}
// -----
llvm.func @f() {
  llvm.return
}
llvm.mlir.global_ctors ctors = [@f], priorities = [1 : i32], data = [#llvm.zero]
