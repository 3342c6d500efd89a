// RUN: %hover %s | FileCheck %s --implicit-check-not="= add"

// Only the whole function's translation could tell what an op becomes, and it has none.
shop.func @kernel(%n: i32, %f: f32) {
  %a = shop.half %n
  // CHECK: No LLVM IR: `shop.func` has no translation
  %seven = llvm.mlir.constant(7 : i32) : i32
  %b = llvm.a‸dd %a, %seven : i32
  shop.loop {
    // CHECK: floating point multiplication
    %c = arith.mu‸lf %f, %f : f32
    // CHECK: %a : i32
    %d = llvm.mul %‸a, %b : i32
  }
  // CHECK: No LLVM IR: `shop.return` has no translation
  shop.re‸turn %b
}
