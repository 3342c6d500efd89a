// RUN: mlir-llvm-lsp explain --triple=aarch64-linux-gnu %s | FileCheck %s --implicit-check-not=vectorized
// RUN: mlir-llvm-lsp explain --triple=aarch64-linux-gnu --pass=loop-vectorize %s | FileCheck %s --check-prefix=CHOSEN --implicit-check-not=codegen
// RUN: sed -n '/^llvm.func @unaligned/,$p' %s | mlir-llvm-lsp explain --triple=nvptx64-nvidia-cuda --cpu=sm_80 - | FileCheck %s --check-prefix=GPU --implicit-check-not=missed

llvm.func @masked(%p: !llvm.ptr, %m: vector<16xi1>, %z: vector<16xf32>) -> vector<16xf32> {
  // CHECK: :[[@LINE+1]]:3: missed: 'llvm.masked.load' of 16 elements is scalarised: each is loaded on its own [codegen]
  %x = llvm.intr.masked.load %p, %m, %z {alignment = 4 : i32} : (!llvm.ptr, vector<16xi1>, vector<16xf32>) -> vector<16xf32>
  // CHECK: :[[@LINE+1]]:3: missed: 'llvm.exp' of 16 elements becomes 16 calls to 'expf' [codegen]
  %e = llvm.intr.exp(%x) : (vector<16xf32>) -> vector<16xf32>
  llvm.return %e : vector<16xf32>
}

// The vector code is not in the loop's header.
// CHOSEN: loop not vectorized
llvm.func @loop(%p: !llvm.ptr, %q: !llvm.ptr, %v: vector<4xf32>) {
  llvm.br ^head
^head:
  %c = llvm.load volatile %q : !llvm.ptr -> i1
  llvm.cond_br %c, ^body, ^latch
^body:
  llvm.store volatile %v, %p : vector<4xf32>, !llvm.ptr
  llvm.br ^latch
^latch:
  %d = llvm.load volatile %q : !llvm.ptr -> i1
  llvm.cond_br %d, ^head, ^exit
^exit:
  llvm.return
}

llvm.func @unaligned(%p: !llvm.ptr<1>, %q: !llvm.ptr<1>) {
  // GPU: :3:3: missed: 'load' of 4 elements is scalarised
  %x = llvm.load %p {alignment = 4 : i64} : !llvm.ptr<1> -> vector<4xf32>
  %y = llvm.fadd %x, %x : vector<4xf32>
  llvm.store %y, %q {alignment = 16 : i64} : vector<4xf32>, !llvm.ptr<1>
  llvm.return
}
