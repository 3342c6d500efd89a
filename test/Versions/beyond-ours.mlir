// What LLVM 22 can do, though MLIR 22 has no way to say it.
// RUN: mlir-llvm-lsp translate %s | FileCheck %s

// CHECK-LABEL: define void @f(ptr dead_on_return %0,
llvm.func @f(%p: !llvm.ptr {llvm.dead_on_return = -1 : i64}, %a: f32, %i: i32,
             %q: !llvm.ptr {llvm.dead_on_return = 8 : i64}) {
  // CHECK-SAME: ptr %3)
  // CHECK: load i32, ptr %0, align 2, !range ![[RANGE:[0-9]+]], !noundef
  %l = llvm.load %p noundef range<i32, 0, 10> <alignment = 2> : !llvm.ptr -> i32
  // CHECK: constrained.fmul.f32(float %1, float %1, metadata !"round.tonearest", metadata !"fpexcept.ignore")
  %m = llvm.intr.experimental.constrained.fmul %a, %a tonearest ignore : f32
  // CHECK: constrained.fadd.f32(float %1, float %1, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %g = "llvm.intr.experimental.constrained.fadd"(%a, %a)
      <{fpExceptionBehavior = 2 : i64, roundingmode = 7 : i64}> : (f32, f32) -> f32
  // CHECK: constrained.powi.f32(float %1, i32 %2, metadata !"round.upward", metadata !"fpexcept.maytrap")
  %w = llvm.intr.experimental.constrained.powi %a, %i upward maytrap : (f32, i32) -> f32
  // CHECK: constrained.fptosi.i32.f32(float %1, metadata !"fpexcept.strict")
  %s = llvm.intr.experimental.constrained.fptosi %a strict : f32 to i32
  // CHECK: asm sideeffect inteldialect "nop", ""() #[[ASM:[0-9]+]]
  llvm.inline_asm has_side_effects convergent asm_dialect = intel "nop", "" : () -> ()
  // CHECK: call range(i32 0, 8) i32 @llvm.amdgcn.wave.id()
  %n = rocdl.wave.id range <i32, 0, 8> : i32
  // CHECK: barrier.cta.arrive.aligned.count(i32 0, i32 %2)
  nvvm.barrier.arrive number_of_threads = %i
  // CHECK: barrier.cta.sync.aligned.count(i32 0, i32 %2)
  nvvm.barrier number_of_threads = %i
  llvm.return
}
// CHECK: #[[ASM]] = { convergent }
// CHECK: ![[RANGE]] = !{i32 0, i32 10}
