// A fix leaves text that the stated version takes.
// RUN: cp %s %t.mlir && mlir-llvm-lsp check --mlir-version=24 --fix %t.mlir
// RUN: grep -v '^ *//' %t.mlir | FileCheck %s --strict-whitespace
llvm.func @f(%p: !llvm.ptr, %a: f32, %m: vector<4xi1>, %n: i64, %i: i32) {
  // CHECK: llvm.intr.sqrt(%a) fastmath<afn> : (f32)
  %s = llvm.intr.sqrt(%a) {fastmathFlags = #llvm.fastmath<afn>} : (f32) -> f32
  // CHECK: llvm.intr.masked.load(%p, %m), alignment(4) <nontemporal> : (
  %l = llvm.intr.masked.load %p, %m {alignment = 4 : i32, nontemporal} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
  // CHECK: nvvm.st.bulk %p, size = %n : !llvm.ptr, i64
  nvvm.st.bulk %p, size = %n : !llvm.ptr
  // CHECK: nvvm.barrier.reduction #nvvm.reduction<popc> %i -> i32
  %q = nvvm.barrier #nvvm.reduction<popc> %i -> i32
  llvm.return
}
