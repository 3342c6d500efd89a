// REQUIRES: x86_64-host
// RUN: %fixed_runs %s
// FAULT: feature-syntax
// EXIT: 0
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.func @main() -> i32 attributes {target_features = #llvm.target_features<["sse4.2,crc32"]>} {
    %c42 = llvm.mlir.constant(42 : i32) : i32
    %r = llvm.call_intrinsic "llvm.x86.sse42.crc32.32.32"(%c42, %c42) : (i32, i32) -> i32
    llvm.return %r : i32
  }
}
