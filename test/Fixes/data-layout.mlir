// REQUIRES: x86_64-host
// RUN: %fixed_runs %s
// FAULT: data-layout
// EXIT: 16
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.func @main() -> i32 {
    %null = llvm.mlir.zero : !llvm.ptr
    %end = llvm.getelementptr %null[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i64)>
    %size = llvm.ptrtoint %end : !llvm.ptr to i32
    llvm.return %size : i32
  }
}
