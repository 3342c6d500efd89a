// RUN: %findings %s | %exactly %s
// RUN: not mlir-llvm-lsp translate --emit=asm %s 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: mlir-translate --mlir-to-llvmir %s | llc | FileCheck %s --check-prefix=PTX

module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
llvm.func @f(%v: f32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %tile = llvm.alloca %one x f32 : (i32) -> !llvm.ptr<3>
// CHECK: [[@LINE-1]]: error backend-unsupported «llvm.alloca»: the backend for NVPTX puts every 'llvm.alloca' in the thread's local memory
// REFUSED: [[@LINE-2]]:11: error:
// PTX: cvta.local.u64 %SP
// PTX: st.volatile.shared.b32 [%SP]
  llvm.store volatile %v, %tile : f32, !llvm.ptr<3>
  %local = llvm.alloca %one x f32 : (i32) -> !llvm.ptr<5>
  llvm.store volatile %v, %local : f32, !llvm.ptr<5>
  llvm.return
}
}
