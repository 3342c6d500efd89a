// An op that the respelling adds comes after the definitions of its operands.
// RUN: mlir-llvm-lsp translate %s | FileCheck %s

// CHECK: %[[B:.*]] = bitcast i32 %1 to float
// CHECK: %[[NEGATED:.*]] = fneg float %[[B]]
// CHECK: @llvm.nvvm.add.rn.f(float %{{.*}}, float %[[NEGATED]])
llvm.func @f(%i: i32, %j: i32) -> f32 {
  %a = llvm.bitcast %i : i32 to f32
  %b = llvm.bitcast %j : i32 to f32
  %d = nvvm.subf %a, %b : f32
  llvm.return %d : f32
}
