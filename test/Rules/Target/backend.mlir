// RUN: %findings %s | %exactly %s

module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
llvm.func @f(%x: f32) -> f32 {
  %r = llvm.intr.sin(%x) : (f32) -> f32
// CHECK: [[@LINE-1]]: error backend-unsupported «llvm.intr.sin»: the backend for nvptx64-nvidia-cuda refuses 'llvm.intr.sin' on f32
// CHECK: fix: Allow an approximation with 'afn'
// CHECK: + %r = llvm.intr.sin(%x) {fastmathFlags = #llvm.fastmath<afn>} : (f32) -> f32
  llvm.return %r : f32
}
}

// -----

module attributes {llvm.target_triple = "amdgcn-amd-amdhsa"} {
llvm.func @f(%x: f64) -> f64 attributes {target_cpu = "gfx90a"} {
  %r = llvm.intr.exp(%x) : (f64) -> f64
// CHECK: [[@LINE-1]]: error backend-unsupported «llvm.intr.exp»: the backend for amdgcn-amd-amdhsa refuses 'llvm.intr.exp' on f64
  llvm.return %r : f64
}
}

// -----

module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
llvm.mlir.global internal @tile(7 : i32) {addr_space = 3 : i32} : i32
// CHECK: [[@LINE-1]]: error backend-unsupported «llvm.mlir.global»: the backend for nvptx64-nvidia-cuda refuses such a global in address space 3
}

// -----

module attributes {llvm.target_triple = "amdgcn-amd-amdhsa"} {
llvm.mlir.global internal @tile() {addr_space = 3 : i32} : !llvm.array<4 x f32> {
// CHECK: [[@LINE-1]]: error backend-unsupported «llvm.mlir.global»: the backend for amdgcn-amd-amdhsa refuses such a global in address space 3
  %zero = llvm.mlir.zero : !llvm.array<4 x f32>
  llvm.return %zero : !llvm.array<4 x f32>
}
}

// -----

module attributes {llvm.target_triple = "bpfel"} {
llvm.func @f(%a: i64, %b: i64, %c: i64, %d: i64, %e: i64, %f: i64) {
// CHECK: [[@LINE-1]]: error backend-unsupported «llvm.func»: the backend for bpfel refuses this signature
  llvm.return
}
}

// -----

module attributes {llvm.target_triple = "bpfel"} {
llvm.func @f(%x: f64, %p: !llvm.ptr) {
  %r = llvm.fadd %x, %x : f64
// CHECK: [[@LINE-1]]: error backend-unsupported «llvm.fadd»: the backend for bpfel refuses 'llvm.fadd' on f64
  llvm.store %r, %p : f64, !llvm.ptr
  llvm.return
}
}

// -----

module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.func @f(%p: !llvm.ptr) {
  %v = llvm.load volatile %p : !llvm.ptr -> vector<[4]xf32>
// CHECK: [[@LINE-1]]: error backend-unsupported «llvm.load»: the backend for x86_64-unknown-linux-gnu refuses 'llvm.load' on vector<[4]xf32>
  llvm.return
}
}

// -----

module attributes {llvm.target_triple = "riscv64-unknown-linux-gnu"} {
llvm.func @f(%p: !llvm.ptr) {
  %v = llvm.load %p : !llvm.ptr -> vector<[4]xf32>
// CHECK: [[@LINE-1]]: warning feature-missing «llvm.load»: 'llvm.load' on vector<[4]xf32> needs '+zve32f'
// CHECK: fix: Give the function '+zve32f'
// CHECK: + llvm.func @f(%p: !llvm.ptr) attributes {target_features = #llvm.target_features<["+zve32f"]>} {
  %w = llvm.fmul %v, %v : vector<[4]xf32>
  llvm.store %w, %p : vector<[4]xf32>, !llvm.ptr
  llvm.return
}
}

// -----

// SVE cannot store a mask of eight lanes. That is no fault of the other ops on one.
module attributes {llvm.target_triple = "aarch64-unknown-linux-gnu"} {
llvm.func @f(%a: vector<[8]xi32>, %p: !llvm.ptr) attributes {target_features = #llvm.target_features<["+sve"]>} {
  %m = llvm.icmp "eq" %a, %a : vector<[8]xi32>
  %n = llvm.xor %m, %m : vector<[8]xi1>
  %r = llvm.select %n, %a, %a : vector<[8]xi1>, vector<[8]xi32>
  llvm.store %n, %p : vector<[8]xi1>, !llvm.ptr
// CHECK: [[@LINE-1]]: error backend-unsupported «llvm.store»: the backend for aarch64-unknown-linux-gnu refuses 'llvm.store' on vector<[8]xi1>
  llvm.return
}
}

// -----

// A value that differs between lanes, in a scalar register.
module attributes {llvm.target_triple = "amdgcn-amd-amdhsa"} {
llvm.func @f(%x: i32) -> i32 attributes {target_cpu = "gfx90a"} {
  %r = llvm.inline_asm has_side_effects "s_mov_b32 $0, $1", "=s,s" %x : (i32) -> i32
// CHECK: [[@LINE-1]]: error asm-backend «$1»: the assembler refuses 's_mov_b32 s4, v0'
  llvm.return %r : i32
}
}

// -----

// Silent: the optimiser expands or folds these first.
module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
llvm.func @f(%m: vector<4xf32>) {
  %known = "llvm.intr.is.constant"(%m) : (vector<4xf32>) -> i1
  %half = llvm.mlir.constant(0.5 : f32) : f32
  %e = llvm.intr.exp(%half) : (f32) -> f32
  llvm.return
}
}
