; RUN: mlir-llvm-lsp import %s 2>&1 > %t.mlir | FileCheck %s --implicit-check-not=warning:
; RUN: mlir-opt %t.mlir
; RUN: llvm-as < %s | mlir-llvm-lsp import - 2>&1 > %t.mlir | FileCheck %s --check-prefix=BITCODE
; BITCODE: <stdin>: warning: in @f: the import drops '!alias.scope' metadata

; CHECK: losses.ll:[[@LINE+1]]: warning: the import drops '!custom' metadata on a global
@g = global i32 0, !custom !0

; CHECK: losses.ll:[[@LINE+1]]: warning: the import drops 'captures(address)' on an argument of a function, here and in 1 more place
declare void @external(ptr captures(address))

define <2 x i32> @f(ptr captures(address) %p, ptr captures(none) %q, <2 x i1> %mask) {
  ; CHECK: losses.ll:[[@LINE+1]]: warning: the import drops '!alias.scope' metadata on 'llvm.masked.load'
  %r = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr align 4 %p, <2 x i1> %mask, <2 x i32> poison), !alias.scope !1
  %kept = load i32, ptr %q, !alias.scope !1
  %sum = add nsw i32 %kept, 1
  ; CHECK: losses.ll:[[@LINE+1]]: warning: the import drops 'samesign' on 'icmp'
  %c = icmp samesign ult i32 %sum, 4
  ret <2 x i32> %r
}

!0 = !{}
!1 = !{!2}
!2 = distinct !{!2, !3}
!3 = distinct !{!3}
