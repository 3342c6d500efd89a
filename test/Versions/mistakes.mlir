// A mistake stays one in a newer file, and a fix is spelt as the file is.
// RUN: %findings %s --mlir-version=24 | FileCheck %s --implicit-check-not='{{^[0-9]+: }}'

llvm.func @misspelt(%p: !llvm.ptr) {
  %v = llvm.load %p <alignmnet = 4> : !llvm.ptr -> i32
  // CHECK: [[@LINE-1]]: error syntax «alignmnet»: 'llvm.load' has no attribute 'alignmnet'; did you mean 'alignment'?
  // CHECK: + %v = llvm.load %p <alignment = 4> : !llvm.ptr -> i32
  %w = llvm.lod %p <alignment = 4> : !llvm.ptr -> i32
  // CHECK: [[@LINE-1]]: error syntax «llvm.lod»: custom op 'llvm.lod' is unknown; did you mean 'llvm.load'?
  %x = llvm.load %p <alignment = "4"> : !llvm.ptr -> i32
  // CHECK: [[@LINE-1]]: error {{syntax|verifier}} {{.*}}alignment
  %y = llvm.load %p <align = 4> : !llvm.ptr -> i32
  // CHECK: [[@LINE-1]]: error syntax «align»: 'llvm.load' has no attribute 'align'; did you mean 'alignment'?
  llvm.ret
  // CHECK: [[@LINE-1]]: error syntax «llvm.ret»
}

// -----
llvm.func @misaligned(%v: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i64 {alignment = 1 : i64} : (i32) -> !llvm.ptr
  llvm.store %v, %slot : i32, !llvm.ptr
  // CHECK: [[@LINE-1]]: warning access-misaligned
  // CHECK: + llvm.store %v, %slot <alignment = 1> : i32, !llvm.ptr
  llvm.store %v, %slot <nontemporal> : i32, !llvm.ptr
  // CHECK: [[@LINE-1]]: warning access-misaligned
  // CHECK: + llvm.store %v, %slot <nontemporal, alignment = 1> : i32, !llvm.ptr
  llvm.store %v, %slot <alignment = 4> : i32, !llvm.ptr
  // CHECK: [[@LINE-1]]: warning access-misaligned
  // CHECK: + llvm.store %v, %slot <alignment = 1> : i32, !llvm.ptr
  llvm.return
}

// -----
llvm.func @refused(%p: !llvm.ptr, %a: f32) {
  %v = llvm.load %p {alignment = 4 : i64, mine, nontemporal} : !llvm.ptr -> i32
  // CHECK: [[@LINE-1]]: error syntax «llvm.load»: MLIR 24 refuses this
  // CHECK: + %v = llvm.load %p <alignment = 4, nontemporal> {mine} : !llvm.ptr -> i32
  %w = llvm.fadd %a, %a {fastmathFlags = #llvm.fastmath<nnan, ninf>} : f32
  // CHECK: [[@LINE-1]]: error syntax «llvm.fadd»: MLIR 24 refuses this
  // CHECK: + %w = llvm.fadd %a, %a fastmath<nnan, ninf> : f32
  nvvm.barrier0
  // CHECK: [[@LINE-1]]: error syntax «nvvm.barrier0»: MLIR 24 refuses this
  // CHECK: + nvvm.barrier{{$}}
  llvm.return
}
