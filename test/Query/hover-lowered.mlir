// RUN: %hover %s | FileCheck %s

func.func @f(%x: i32, %n: index, %m: memref<4xf32>) -> (i32, vector<2x2xf32>) {
  // CHECK: hover «arith.addi»
  // CHECK: = add i32 %0, %0
  // CHECK: lowered to the LLVM dialect
  // CHECK: hover «%x»
  // CHECK: i32 %0
  %0 = arith.a‸ddi %‸x, %x : i32
  // CHECK: hover «arith.constant»
  // CHECK: [2 x <2 x float>] [<2 x float> <float 1.000000e+00, float 2.000000e+00>, <2 x float> <float 3
  %v = arith.con‸stant dense<[[1.0, 2.0], [3.0, 4.0]]> : vector<2x2xf32>
  affine.for %i = 0 to 4 {
    // CHECK: hover «memref.load»
    // CHECK: getelementptr
    // CHECK-NEXT: load float
    %e = memref.lo‸ad %m[%i] : memref<4xf32>
    // CHECK: hover «math.sqrt»
    // CHECK: call float @llvm.sqrt.f32
    %r = math.sq‸rt %e : f32
    memref.store %r, %m[%n] : memref<4xf32>
  }
  return %0, %v : i32, vector<2x2xf32>
}

func.func @g(%t: f32) -> tensor<1xf32> {
  // CHECK: hover «tensor.from_elements»
  // CHECK: call ptr @malloc
  %0 = tensor.from_el‸ements %t : tensor<1xf32>
  return %0 : tensor<1xf32>
}

func.func @h(%t: tensor<1xf32>) -> tensor<1xi32> {
  // CHECK: No LLVM IR: `tensor.bitcast` has no translation.
  %0 = tensor.bit‸cast %t : tensor<1xf32> to tensor<1xi32>
  return %0 : tensor<1xi32>
}

gpu.module @kernels [#nvvm.target] {
  gpu.func @k(%out: memref<1xindex>) kernel {
    // CHECK: hover «gpu.thread_id»
    // CHECK: @llvm.nvvm.read.ptx.sreg.tid.x()
    %id = gpu.thread‸_id x
    memref.store %id, %out[%id] : memref<1xindex>
    gpu.return
  }
}
