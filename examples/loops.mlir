// Two sums that LLVM treats differently. `mlir-llvm-lsp explain` says why.
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  // The order of these additions matters, so the loop stays scalar.
  func.func @strict(%xs: memref<1024xf32>) -> f32 {
    %zero = arith.constant 0.0 : f32
    %sum = affine.for %i = 0 to 1024
        iter_args(%s = %zero) -> f32 {
      %x = affine.load %xs[%i] : memref<1024xf32>
      %t = arith.addf %s, %x : f32
      affine.yield %t : f32
    }
    return %sum : f32
  }

  // `reassoc` lets LLVM add in any order.
  func.func @relaxed(%xs: memref<1024xf32>) -> f32 {
    %zero = arith.constant 0.0 : f32
    %sum = affine.for %i = 0 to 1024
        iter_args(%s = %zero) -> f32 {
      %x = affine.load %xs[%i] : memref<1024xf32>
      %t = arith.addf %s, %x fastmath<reassoc> : f32
      affine.yield %t : f32
    }
    return %sum : f32
  }
}
