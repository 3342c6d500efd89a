// What newer versions write in dialects other than LLVM's gets no error, though MLIR 22 refuses every chunk.
// RUN: not mlir-opt --split-input-file %s > %t.accepted 2> %t.refused
// RUN: not grep func %t.accepted
// RUN: mlir-llvm-lsp check --disable=not-translated %s 2>&1 | FileCheck %s
// CHECK: [newer-syntax]
// CHECK: no errors, no warnings

func.func @nneg(%i: i32) -> i64 {
  %0 = arith.extui %i nneg : i32 to i64
  return %0 : i64
}
// -----
func.func @rounding(%a: f32) -> f32 {
  %0 = arith.addf %a, %a upward fastmath<nnan> : f32
  %1 = math.fma %0, %a, %a toward_zero : f32
  return %1 : f32
}
// -----
func.func @new_arithmetic(%h: f16, %i: i32) -> (bf16, i1) {
  %0 = arith.convertf %h : f16 to bf16
  %1, %2 = arith.subui_extended %i, %i : i32, i1
  return %0, %2 : bf16, i1
}
// -----
func.func @vectors_of_indices(%v: vector<2xindex>) -> vector<2xindex> {
  %0:2 = affine.delinearize_index %v into (4, 8) : vector<2xindex>, vector<2xindex>
  %1 = affine.linearize_index [%0#0, %0#1] by (4, 8) : vector<2xindex>
  return %1 : vector<2xindex>
}
// -----
func.func @pack(%from: memref<16x8xf32>, %to: memref<2x8x8xf32>) {
  linalg.pack %from inner_dims_pos = [0] inner_tiles = [8] into %to : memref<16x8xf32> -> memref<2x8x8xf32>
  return
}
// -----
func.func @elementwise(%t: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.elementwise kind=#linalg.elementwise_kind<sin> ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
// -----
func.func @barriers() {
  gpu.barrier memfence [#gpu.address_space<workgroup>]
  gpu.barrier memfence [] scope <workgroup>
  gpu.barrier scope <subgroup> memfence [#gpu.address_space<global>]
  "gpu.barrier"() <{address_spaces = [], scope = #gpu.barrier_scope<workgroup>}> : () -> ()
  "gpu.barrier"() <{scope = #gpu.barrier_scope<cluster>}> : () -> ()
  return
}
// -----
func.func @constant_space(%m: memref<4xf32, #gpu.address_space<constant>>, %i: index) -> f32 {
  %0 = memref.load %m[%i] : memref<4xf32, #gpu.address_space<constant>>
  return %0 : f32
}
// -----
func.func @cooperative(%n: index) {
  gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n) threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n)
      cooperative {
    gpu.terminator
  }
  return
}
// -----
func.func @amdgpu(%from: memref<32xf16>, %to: memref<32xf16, #gpu.address_space<workgroup>>, %i: index) -> vector<8xf16> {
  amdgpu.gather_to_lds async %from[%i], %to[%i] : vector<2xf16>, memref<32xf16>, memref<32xf16, #gpu.address_space<workgroup>>
  %0 = amdgpu.global_transpose_load %from[%i] : memref<32xf16> -> vector<8xf16>
  return %0 : vector<8xf16>
}
// -----
func.func @openmp(%p: !llvm.ptr, %n: i32) {
  %m = omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(to) capture(ByRef) var_ptr_ptr(%p : !llvm.ptr, i32) -> !llvm.ptr
  omp.target kernel_type(generic) map_entries(%m -> %a : !llvm.ptr) {
    omp.terminator
  }
  omp.taskloop.context nogroup {
    omp.taskloop.wrapper {
      omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
        omp.yield
      }
    }
    omp.terminator
  }
  return
}
// -----
func.func @declare_target() attributes {
    omp.declare_target = #omp.declaretarget<device_type = any, capture_clause = to, implicit = true>,
    omp.integer_wrap_around = #omp.integer_wrap_around<integer_wrap_around = false>} {
  return
}
// -----
func.func @x86(%v: vector<8xf32>) -> vector<8xf32> {
  %0 = x86.avx.rsqrt %v : vector<8xf32>
  return %0 : vector<8xf32>
}
