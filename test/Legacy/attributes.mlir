// RUN: mlir-llvm-lsp check --fix - < %s | mlir-translate --mlir-to-llvmir | FileCheck %s

#reads = #llvm.memory_effects<other = read, argMem = read, inaccessibleMem = read>

// CHECK: attributes #0 = { "target-features"="+sve,+sme" }
llvm.func @features() attributes {target_features = #llvm.target_features<"+sve,+sme">}
// CHECK: attributes #1 = { memory(argmem: readwrite) }
llvm.func @effects() attributes {memory_effects = #llvm.memory_effects<other = none, argMem = readwrite, inaccessibleMem = none>}
// CHECK: attributes #2 = { memory(read) }
llvm.func @renamed() attributes {memory = #reads}
