; What the dialect can hold is kept, though MLIR's importer leaves it out.
; RUN: mlir-llvm-lsp import %s -o %t.mlir 2>&1 | count 0
; RUN: mlir-translate --mlir-to-llvmir %t.mlir | FileCheck %s
; RUN: mlir-llvm-lsp translate -O2 %t.mlir | FileCheck %s --check-prefix=OPTIMISED

; CHECK: @setting = internal externally_initialized global i32 0
@setting = internal externally_initialized global i32 0

; OPTIMISED: load i32, ptr @setting
define i32 @read() {
  %value = load i32, ptr @setting
  ret i32 %value
}

declare i32 @personality(...)

define i32 @bundles(ptr %callee, i32 %n) personality ptr @personality {
  ; CHECK: call void %0(i32 %1) [ "kcfi"(i32 42) ]
  call void %callee(i32 %n) [ "kcfi"(i32 42) ]
  ; CHECK: call void @llvm.x86.sse2.pause() [ "tag"(i32 %1) ]
  call void @llvm.x86.sse2.pause() [ "tag"(i32 %n) ]
  ; CHECK: invoke i32 %0() [ "deopt"(i32 %1, ptr @setting), "empty"() ]
  %result = invoke i32 %callee() [ "deopt"(i32 %n, ptr @setting), "empty"() ] to label %done unwind label %failed
done:
  ret i32 %result
failed:
  %pad = landingpad { ptr, i32 } cleanup
  ret i32 0
}
