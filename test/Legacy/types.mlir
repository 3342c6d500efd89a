// RUN: mlir-llvm-lsp check --fix - < %s | mlir-translate --mlir-to-llvmir | FileCheck %s

// CHECK: declare i1 @scalars(i32, half, bfloat, float, double, x86_fp80, fp128, <1 x i64>)
llvm.func @scalars(!llvm.i32, !llvm.half, !llvm.bfloat, !llvm.float, !llvm.double, !llvm.x86_fp80, !llvm.fp128, !llvm.x86_mmx) -> !llvm.i1

// CHECK: declare void @nested({ float, [2 x [4 x double]], <4 x i8> }, [0 x ptr])
llvm.func @nested(!llvm.struct<(float, array<2xarray<4 x double>>, vec<4xi8>)>, !llvm.array<0xptr<i8>>)

// CHECK: declare void @vectors(<4 x ptr>, <vscale x 8 x float>, <vscale x 2 x ptr addrspace(1)>)
llvm.func @vectors(!llvm.vec<4 x ptr>, !llvm.vec<? x 8 x  float>, !llvm.vec<?x2xptr<1>>)

// CHECK: declare void @quoted([2 x <4 x float>], <{ i8, ptr }>, ptr addrspace(2), <vscale x 4 x i1>, ptr, <2 x ptr>, i64)
llvm.func @quoted(!llvm<"[2 x <4 x float>]">, !llvm<"<{ i8, float** }>">, !llvm<"i32 addrspace(2)*">,
                  !llvm<"<vscale x 4 x i1>">, !llvm<"%struct.opaque*">, !llvm<"<2 x i8*>">, !llvm<"i64">)

// CHECK-LABEL: @through_quotes(
llvm.func @through_quotes(%p: !llvm<"{ double, i8* }*">) {
  // CHECK: load { double, ptr }, ptr %0
  %0 = llvm.load %p : !llvm<"{ double, i8* }*">
  llvm.return
}
