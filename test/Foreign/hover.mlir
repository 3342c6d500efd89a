// RUN: %hover %s | FileCheck %s

shop.func @kernel(%n: i32, %f: f32) {
  %a = shop.half %n
  // CHECK: = add i32 %0, 7
  %seven = llvm.mlir.constant(7 : i32) : i32
  %b = llvm.a‸dd %a, %seven : i32
  shop.loop {
    // CHECK: = fmul float
    // CHECK: floating point multiplication
    %c = arith.mu‸lf %f, %f : f32
    // CHECK: %a : i32
    %d = llvm.mul %‸a, %b : i32
  }
  // CHECK: No LLVM IR: `shop.return` has no translation
  shop.re‸turn %b
}
