// RUN: %findings %s | %exactly %s

llvm.func @f(%x: f32) -> f32 {
  %0 = llvm.fadd %x, %x : f32 loc("k.py":1:1)
  // CHECK: [[@LINE+1]]: error translation «"llvm.squareroot"»: could not find LLVM intrinsic
  %1 = llvm.call_intrinsic "llvm.squareroot"(%0) : (f32) -> f32 loc("k.py":1:1)
  llvm.return %1 : f32
}

// -----
llvm.func @g(i32, i32)
llvm.func @f(%x: i32) {
  llvm.call @g(%x, %x) : (i32, i32) -> ()
  // CHECK: [[@LINE+1]]: error llvm-verifier «llvm.call»: LLVM's verifier refuses this: cannot guarantee tail call
  llvm.call musttail @g(%x, %x) : (i32, i32) -> ()
  llvm.return
}

// -----
// A declaration that LLVM refuses is not its caller's fault.
// CHECK: [[@LINE+1]]: error llvm-verifier «llvm.func»: {{.*}}'noinline and alwaysinline' are incompatible
llvm.func @g() attributes {passthrough = ["noinline", "alwaysinline"]}
llvm.func @f() {
  llvm.call @g() : () -> ()
  llvm.return
}

// -----
llvm.func @f(%x: i32) -> i64 {
  // This is lowered by itself.
  %0 = arith.addi %x, %x : i32
  // CHECK: [[@LINE+1]]: warning not-translated «builtin.unrealized_conversion_cast»: {{.*}} lower it first
  %1 = builtin.unrealized_conversion_cast %0 : i32 to i64
  llvm.return %1 : i64
}
llvm.func @g() {
  // CHECK: [[@LINE+1]]: warning not-translated «gpu.barrier»
  gpu.barrier
  llvm.return
}
func.func @not_lowered_yet() {
  return
}

// -----
llvm.func @kept()
// CHECK: [[@LINE+1]]: warning not-translated «module»: a nested module is left out
module @inner {
  llvm.func @lost()
}
gpu.module @device {
  llvm.func @kernel() {
    %0 = nvvm.read.ptx.sreg.tid.x : i32
    llvm.return
  }
}

// -----
llvm.func @openmp() {
  omp.parallel {
    omp.barrier
    omp.terminator
  }
  %0 = rocdl.workitem.id.x : i32
  llvm.return
}

// -----
llvm.func @element_types(%p: !llvm.ptr, %n: i64) {
  // CHECK: [[@LINE+2]]: error translation «!llvarray»: '!llvarray<6 x i32>' has no counterpart in LLVM IR
  // CHECK: [[@LINE+1]]: information unknown-dialect «!llvarray»
  %0 = llvm.getelementptr %p[%n] : (!llvm.ptr, i64) -> !llvm.ptr, !llvarray<6 x i32>
  // CHECK: [[@LINE+1]]: error translation «index»: 'index' has no counterpart
  %1 = llvm.alloca %n x !llvm.struct<"s", (i32, array<2 x index>)> : (i64) -> !llvm.ptr
  %2 = llvm.alloca %n x !llvm.struct<(si32, vector<2xf16>, ptr)> : (i64) -> !llvm.ptr
  llvm.return
}
// CHECK: end
