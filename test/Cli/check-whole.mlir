// `check` ends with the whole module, for faults between items that no rule knows of.
// RUN: not mlir-translate --mlir-to-llvmir %s
// RUN: not mlir-llvm-lsp check %s | FileCheck %s

module attributes {llvm.target_triple = "x86_64-pc-windows-msvc"} {
  llvm.comdat @c {
    llvm.comdat_selector @name any
  }
  // CHECK: :[[@LINE+1]]:3: error: {{.*}} comdat global value has private linkage [llvm-verifier]
  llvm.mlir.global private @name(1 : i32) : i32
  llvm.mlir.global @other(1 : i32) comdat(@c::@name) : i32
}
