// A failure of the whole backend has a line, though no rule has found it.
// RUN: not mlir-llvm-lsp translate --emit=asm --disable=backend-unsupported %s 2>&1 | FileCheck %s
// RUN: not mlir-llvm-lsp translate --emit=asm -O2 --function=f --disable=backend-unsupported %s 2>&1 | FileCheck %s

module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
  llvm.func @sound(%v: f32) -> f32 {
    llvm.return %v : f32
  }
  llvm.func @f(%p: !llvm.ptr, %v: f32) {
    %a = llvm.fadd %v, %v : f32
    %b = llvm.intr.exp(%a) : (f32) -> f32
    // CHECK: backend-failure.mlir:[[@LINE-1]]:5: error: the backend refuses this: no libcall available for fexp
    %c = llvm.fmul %b, %v : f32
    llvm.store %c, %p : f32, !llvm.ptr
    llvm.return
  }
}
