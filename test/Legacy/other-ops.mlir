// RUN: cp %s %t && mlir-llvm-lsp check --fix %t && mlir-llvm-lsp translate %t | FileCheck %s

// CHECK: declare i32 @external(i32)
func @external(i32) -> i32

// CHECK-LABEL: define i32 @standard(i32 %0)
func @standard(%x: i32) -> i32 {
  // CHECK: add i32 %0, 1
  %one = constant 1 : i32
  %sum = addi %x, %one : i32
  br ^next
^next:
  // CHECK: call i32 @external(
  %result = call @external(%sum) : (i32) -> i32
  return %result : i32
}

// CHECK-LABEL: define float @extract([2 x <4 x float>] %0)
func.func @extract(%v: vector<2x4xf32>) -> f32 {
  // CHECK: extractvalue [2 x <4 x float>] %0, 1
  %row = vector.extract %v[1 : i32] : vector<2x4xf32>
  // CHECK: extractelement <4 x float> %2, i64 3
  %lane = vector.extract %row[3] : vector<4xf32>
  return %lane : f32
}

llvm.func @use(vector<3xf32>)

// CHECK-LABEL: @indices(
llvm.func @indices(%v: !llvm<"<2 x float>">, %s: !llvm<"{ i8, i16 }">) -> !llvm.i16 {
  // CHECK: shufflevector <2 x float> %0, <2 x float> %0, <3 x i32> <i32 0, i32 poison, i32 3>
  %0 = llvm.shufflevector %v, %v [0 : i32, -1 : i32, 3 : i32] : !llvm<"<2 x float>">, !llvm<"<2 x float>">
  // CHECK: extractvalue { i8, i16 } %1, 1
  %1 = llvm.extractvalue %s[1 : index] : !llvm<"{ i8, i16 }">
  llvm.call @use(%0) : (vector<3xf32>) -> ()
  llvm.return %1 : !llvm.i16
}
