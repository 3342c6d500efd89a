// Inputs that end MLIR's own tools cost only their item.
// RUN: %findings %s | %exactly %s

// CHECK: [[@LINE+1]]: error toolchain-crash «llvm.func»: MLIR's parser crashes on this (segmentation fault)
llvm.func @parser() attributes {a = array<index: 1>}
// CHECK: [[@LINE+1]]: error toolchain-crash «#crash»: MLIR's parser crashes
#crash = array<index: 1>
llvm.func @uses_the_alias() attributes {a = #crash}
// CHECK: [[@LINE+1]]: error toolchain-crash «llvm.mlir.ifunc»: MLIR's verifier crashes
llvm.mlir.ifunc @verifier : !llvm.func<void ()>, !llvm.ptr @missing
// CHECK: [[@LINE+1]]: error translation «nvvm.barrier0»: the translator to LLVM IR crashes
nvvm.barrier0
llvm.mlir.global @huge(dense<1.0> : tensor<8192x8192xf32>) : !llvm.array<8192 x array<8192 x f32>>
llvm.func @the_rest_works() -> i32 {
  llvm.call @parser() : () -> ()
  // CHECK: [[@LINE+1]]: error verifier «llvm.return»
  llvm.return
}
// CHECK: end
