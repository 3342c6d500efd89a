// RUN: %findings %s | %exactly %s

llvm.mlir.global @splat_takes_any_shape(dense<7> : tensor<6xi32>) : !llvm.array<2 x array<3 x i32>>
llvm.mlir.global @rank_zero(dense<7> : tensor<i32>) : !llvm.array<1 x i32>
llvm.mlir.global @complex(dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>) : !llvm.array<2 x struct<(f32, f32)>>
llvm.mlir.global @indices(dense<[1, 2]> : tensor<2xindex>) : !llvm.array<2 x i32>
llvm.mlir.global @all_fit(dense<[-128, 255]> : tensor<2xi32>) : !llvm.array<2 x i8>
llvm.mlir.global @no_llvm_type(dense<[1.0, 2.0]> : tensor<2xf8E4M3FN>) : !llvm.array<2 x i8>

// CHECK: [[@LINE+1]]: warning constant-element-type «tensor<2xf32>»: {{.*}} their bits are kept
llvm.mlir.global @bits(dense<[1.0, 2.0]> : tensor<2xf32>) : !llvm.array<2 x i32>
// CHECK: [[@LINE+1]]: warning constant-element-type «tensor<2xf16>»
llvm.mlir.global @other_float(dense<[1.0, 2.0]> : tensor<2xf16>) : !llvm.array<2 x bf16>
// CHECK: [[@LINE+1]]: warning constant-element-type «tensor<2xi32>»: {{.*}} 300 becomes 44
llvm.mlir.global @lost(dense<[1, 300]> : tensor<2xi32>) : !llvm.array<2 x i8>

// -----
llvm.func @f() -> !llvm.array<3 x vector<2xi32>> {
  // CHECK: [[@LINE+1]]: error constant-shape «vector<2x3xi32>»: {{.*}} the type that fits is '!llvm.array<2 x vector<3xi32>>'
  %0 = llvm.mlir.constant(dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>) : !llvm.array<3 x vector<2xi32>>
  // CHECK: [[@LINE+1]]: error constant-shape «tensor<2xi32>»: {{.*}} fits is '!llvm.array<2 x i32>'
  %1 = "llvm.mlir.constant"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> vector<2xi32>
  llvm.return %0 : !llvm.array<3 x vector<2xi32>>
}

// -----
// CHECK: [[@LINE+4]]: error constant-shape «tensor<3xi32>»
// CHECK-NEXT: fix: Change the type to '!llvm.array<3 x i32>'
// CHECK-NEXT: + llvm.mlir.global @g(#three) {alignment = 4} : !llvm.array<3 x i32> loc(unknown)
// CHECK-NEXT: clean
#three = dense<7> : tensor<3xi32>
llvm.mlir.global @g(#three) {alignment = 4} : !llvm.array<4 x i32> loc(unknown)

// -----
// CHECK: [[@LINE+1]]: error constant-shape «tensor<2xcomplex<f32>>»
llvm.mlir.global @g(dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>) : !llvm.array<1 x struct<(f32, f32)>>

// -----
// CHECK: [[@LINE+1]]: error constant-shape «tensor<2xi32>»
llvm.mlir.global @g(dense_resource<two> : tensor<2xi32>) : !llvm.array<3 x i32>
{-# dialect_resources: {builtin: {two: "0x040000000100000002000000"}} #-}
// CHECK: end
