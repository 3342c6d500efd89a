// RUN: %findings %s | %exactly %s

module attributes {llvm.target_triple = "wasm32-unknown-wasi", llvm.data_layout = "e-p:64:64-i64:64"} {
// CHECK: [[@LINE-1]]: warning data-layout «llvm.data_layout»: this data layout is not that of wasm32-unknown-wasi
// CHECK: fix: Use the data layout of wasm32-unknown-wasi
// CHECK: + module attributes {llvm.target_triple = "wasm32-unknown-wasi", llvm.data_layout = "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"} {

}

// -----

module attributes {llvm.target_triple = "s390x-unknown-linux-gnu", dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little">} {
// CHECK: [[@LINE-1]]: warning data-layout «dlti.dl_spec»: this data layout is not that of s390x-unknown-linux-gnu
// CHECK: fix: Use the data layout of s390x-unknown-linux-gnu
// CHECK: + module attributes {llvm.target_triple = "s390x-unknown-linux-gnu", dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little">, llvm.data_layout = "E-m:e-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64"} {

}

// -----

module attributes {llvm.target_triple = "aarch64-unknown-linux-gnu"} {
llvm.mlir.global external @pair() : !llvm.struct<(i32, i64)>
llvm.func @f() -> !llvm.ptr {
  %pair = llvm.mlir.addressof @pair : !llvm.ptr
  %second = llvm.getelementptr %pair[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i64)>
// CHECK: [[@LINE-1]]: warning data-layout «llvm.getelementptr»: translation folds this to 4 bytes, by LLVM's default data layout, but aarch64-unknown-linux-gnu has it at 8
// CHECK: fix: Use the data layout of aarch64-unknown-linux-gnu
// CHECK: + module attributes {llvm.target_triple = "aarch64-unknown-linux-gnu", llvm.data_layout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"} {
  llvm.return %second : !llvm.ptr
}
}

// -----

// Silent: nothing is folded to another number.
module attributes {llvm.target_triple = "aarch64-unknown-linux-gnu"} {
llvm.func @f(%p: !llvm.ptr) {
  %null = llvm.mlir.zero : !llvm.ptr
  %size = llvm.getelementptr %null[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, f64)>
  %second = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i64)>
  llvm.return
}
}

// -----

// Silent: an older clang's.
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu", llvm.data_layout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"} {

}
