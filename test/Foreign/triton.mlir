// Kernels as Triton dumps them, with their target in `ttg.target`.
// RUN: rm -rf %t && split-file %s %t
// RUN: %findings %t/cuda.mlir | FileCheck %s --check-prefix=FIX
// RUN: not mlir-translate --mlir-to-llvmir %t/cuda.mlir
// RUN: llvm-as %t/device.ll -o %t/device.bc
// RUN: mlir-llvm-lsp translate -O3 --emit=asm --link=%t/device.bc %t/cuda.mlir \
// RUN:   | FileCheck %s --check-prefix=PTX --implicit-check-not=__nv_
// RUN: mlir-llvm-lsp translate --emit=asm --features=+ptx80 %t/cuda.mlir | grep -F '.version 8.0'
// RUN: cp %t/hip.mlir %t/hip.ll
// RUN: not mlir-llvm-lsp translate --link=%t/hip.ll %t/cuda.mlir 2>&1 | grep "cannot link '.*hip.ll'"
// RUN: mlir-llvm-lsp translate -O3 --emit=asm %t/hip.mlir | FileCheck %s --check-prefix=HIP
// RUN: mlir-llvm-lsp translate -O3 --link=%t/ocml.ll %t/specialised.mlir | FileCheck %s --check-prefix=WARPS
// RUN: mlir-llvm-lsp translate --emit=asm --function=kernel %t/gpu.mlir | FileCheck %s --check-prefix=GPU
// RUN: mlir-llvm-lsp check %t/gpu.mlir | count 0

// FIX: warning intrinsic-renamed «"llvm.nvvm.ex2.approx.f"»
// FIX-NEXT: fix: Change to 'llvm.nvvm.ex2.approx.f32'
// FIX-NEXT: +
// FIX-NEXT: clean
// PTX: .target sm_90a
// PTX: ex2.approx.f32
// PTX: neg.f32
// HIP: .amdhsa_kernel k
// HIP: .max_flat_workgroup_size: 256
// WARPS: define amdgpu_kernel void @k(ptr addrspace(1) inreg
// WARPS: store i32 9402
// WARPS: "amdgpu-flat-work-group-size"="1,512"
// GPU-NOT: .extern
// GPU: .shared .align 4 .b8 buffer[512]

//--- cuda.mlir
module attributes {ttg.target = "cuda:90"} {
  llvm.func @__nv_negate(f32) -> f32
  llvm.func @k(%p: !llvm.ptr<1>, %x: f32) attributes {nvvm.kernel = 1 : ui1} {
    %y = llvm.call_intrinsic "llvm.nvvm.ex2.approx.f"(%x) : (f32) -> f32
    %z = llvm.call @__nv_negate(%y) : (f32) -> f32
    llvm.store %z, %p : f32, !llvm.ptr<1>
    llvm.return
  }
}
//--- device.ll
define float @__nv_negate(float %x) {
  %y = fneg float %x
  ret float %y
}
define void @__nv_unused() {
  ret void
}
//--- hip.mlir
module attributes {"ttg.num-warps" = 4 : i32, ttg.target = "hip:gfx942", "ttg.threads-per-warp" = 64 : i32} {
  llvm.func @k(%p: !llvm.ptr<1>) attributes {nvvm.kernel = 1 : ui1, nvvm.reqntid = array<i32: 128>} {
    llvm.return
  }
}
//--- specialised.mlir
module attributes {"ttg.num-warps" = 4 : i32, "ttg.total-num-warps" = 8 : i32, ttg.target = "hip:gfx942"} {
  llvm.func @__ocml_version() -> i32
  llvm.func @k(%p: !llvm.ptr<1>) attributes {nvvm.kernel} {
    %v = llvm.call @__ocml_version() : () -> i32
    llvm.store %v, %p : i32, !llvm.ptr<1>
    llvm.return
  }
}
//--- ocml.ll
@__oclc_ISA_version = external addrspace(4) constant i32
define i32 @__ocml_version() {
  %v = load i32, ptr addrspace(4) @__oclc_ISA_version
  ret i32 %v
}
//--- gpu.mlir
module attributes {gpu.container_module} {
  llvm.func @host(%n: i64) {
    gpu.launch_func @device::@kernel blocks in (%n, %n, %n) threads in (%n, %n, %n) : i64
    llvm.return
  }
  gpu.module @device [#nvvm.target<chip = "sm_80">] {
    llvm.mlir.global internal @buffer() {addr_space = 3 : i32} : !llvm.array<128 x f32>
    llvm.func @kernel() attributes {gpu.kernel, nvvm.kernel} {
      %p = llvm.mlir.addressof @buffer : !llvm.ptr<3>
      %x = llvm.load volatile %p : !llvm.ptr<3> -> f32
      llvm.return
    }
  }
}
