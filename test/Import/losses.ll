; RUN: mlir-llvm-lsp import %s 2>&1 > %t.mlir | FileCheck %s --implicit-check-not=warning: --implicit-check-not=note:
; RUN: mlir-opt %t.mlir
; RUN: llvm-as < %s | mlir-llvm-lsp import - 2>&1 > %t.mlir | FileCheck %s --check-prefix=BITCODE
; BITCODE: <stdin>: warning: in @f: the import drops 'unwind' on inline assembly

; CHECK: losses.ll: warning: the import drops 'v128:64-ni:5' in the data layout
target datalayout = "e-i64:64-n8:16-v16:16-v128:64-ni:5"
; CHECK: losses.ll: warning: the import drops the named metadata '!settings'
!settings = !{!0}

; CHECK: losses.ll:[[@LINE+1]]: warning: the import drops '!custom' metadata on a global
@g = global i32 0, !custom !0
; CHECK: losses.ll:[[@LINE+1]]: warning: the import drops 'partition "p"' on a global
@0 = global i32 0, partition "p"
; CHECK: losses.ll:[[@LINE+1]]: warning: the import drops 'thread_local(initialexec)' on an alias
@alias = thread_local(initialexec) alias i32, ptr @g
@table = constant { [1 x ptr] } { [1 x ptr] [ptr getelementptr inbounds inrange(0, 1) ([4 x i8], ptr @g, i64 0, i64 2)] }

; CHECK: losses.ll:[[@LINE+1]]: warning: the import drops 'swifterror' on an argument of a function, here and in 1 more place
declare void @external(ptr swifterror)
declare void @1(ptr swifterror)

define <2 x i32> @f(ptr captures(address) %p, ptr captures(none) %q, <2 x i1> %mask) {
  %r = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr align 4 %p, <2 x i1> %mask, <2 x i32> poison), !alias.scope !1
  %kept = load i32, ptr %q, !alias.scope !1
  %sum = add nsw i32 %kept, 1
  %c = icmp samesign ult i32 %sum, 4
  call void asm sideeffect "nop", ""()
  ; CHECK: losses.ll:[[@LINE+1]]: warning: the import drops 'unwind' on inline assembly
  call void asm sideeffect unwind "nop", ""()
  ; CHECK: losses.ll:[[@LINE+1]]: warning: the import drops 'convergent' on inline assembly
  call void asm sideeffect "nop", ""() convergent
  ret <2 x i32> %r
}

; The printed form of this bundle would be read back with its operand and the phi's swapped.
define i32 @invokes(i32 %n) personality ptr @f {
  ; CHECK: losses.ll:[[@LINE+1]]: warning: the import drops '"deopt"' on 'invoke'
  invoke void @callee() [ "deopt"(i32 %n) ] to label %done unwind label %failed
done:
  switch i32 %n, label %end [ i32 1, label %end  i32 2, label %end ]
end:
  %same = phi i32 [ 0, %done ], [ 0, %done ], [ 0, %done ]
  ret i32 %same
failed:
  %code = phi i32 [ 7, %0 ]
  %pad = landingpad { ptr, i32 } cleanup
  ret i32 %code
}
declare void @callee()

; CHECK: losses.ll: note: the import drops these, which cannot change what the code does: !alias.scope, captures, inrange, samesign{{$}}

!0 = !{}
!1 = !{!2}
!2 = distinct !{!2, !3}
!3 = distinct !{!3}
