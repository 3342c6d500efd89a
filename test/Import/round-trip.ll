; RUN: mlir-llvm-lsp import %s -o %t.mlir 2>&1 | count 0
; RUN: mlir-translate --import-llvm %s | diff -B - %t.mlir
; RUN: llvm-as < %s | mlir-llvm-lsp import - | mlir-llvm-lsp translate - | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

; CHECK: define void @f(ptr noalias readonly captures(none) %0, ptr writeonly %1, <4 x ptr> %2, <4 x i1> %3) #0
define void @f(ptr noalias readonly captures(none) %in, ptr writeonly %out, <4 x ptr> %lanes, <4 x i1> %mask) #0 {
  ; CHECK: @llvm.masked.load.v4f32.p0(ptr align 16 %0, <4 x i1> %3, <4 x float> poison)
  %a = call <4 x float> @llvm.masked.load.v4f32.p0(ptr align 16 %in, <4 x i1> %mask, <4 x float> poison)
  ; CHECK: @llvm.masked.gather.v4f32.v4p0(<4 x ptr> align 4 %2, <4 x i1> %3, <4 x float> %5)
  %b = call <4 x float> @llvm.masked.gather.v4f32.v4p0(<4 x ptr> align 4 %lanes, <4 x i1> %mask, <4 x float> %a)
  ; CHECK: @llvm.masked.store.v4f32.p0(<4 x float> %6, ptr align 8 %1, <4 x i1> %3)
  call void @llvm.masked.store.v4f32.p0(<4 x float> %b, ptr align 8 %out, <4 x i1> %mask)
  ; CHECK: @llvm.masked.scatter.v4f32.v4p0(<4 x float> %6, <4 x ptr> align 4 %2, <4 x i1> %3)
  call void @llvm.masked.scatter.v4f32.v4p0(<4 x float> %b, <4 x ptr> align 4 %lanes, <4 x i1> %mask)
  ; CHECK: asm sideeffect "movl $$1, $0", "=*m"(ptr elementtype(i32) %1)
  call void asm sideeffect "movl $$1, $0", "=*m"(ptr elementtype(i32) %out)
  ret void
}

; CHECK: attributes #0 = { "target-features"="+avx2,-sse4a" }
attributes #0 = { "target-features"="+avx2,-sse4a" }
