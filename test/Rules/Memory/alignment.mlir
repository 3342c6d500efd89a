// RUN: %findings %s | %exactly %s

llvm.mlir.global internal @g(dense<1.0> : tensor<8xf32>) {alignment = 4 : i64} : !llvm.array<8 x f32>
llvm.func @f() -> vector<8xf32> {
  %g = llvm.mlir.addressof @g : !llvm.ptr
  %v = llvm.load %g {alignment = 32 : i64} : !llvm.ptr -> vector<8xf32>
// CHECK: [[@LINE-1]]: warning access-misaligned «%g»: this claims an alignment of 32, but byte 0 of @g has only 4
// CHECK: fix: Align @g to 32
// CHECK: + llvm.mlir.global internal @g(dense<1.0> : tensor<8xf32>) {alignment = 32 : i64} : !llvm.array<8 x f32>
// CHECK: fix: Claim an alignment of 4
// CHECK: + %v = llvm.load %g {alignment = 4 : i64} : !llvm.ptr -> vector<8xf32>
  llvm.return %v : vector<8xf32>
}

// -----

// The offset spoils it, whatever the index.
llvm.func @f(%v: vector<4xf32>, %i: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %one x !llvm.array<8 x array<4 x f32>> {alignment = 16 : i64} : (i32) -> !llvm.ptr
  %p = llvm.getelementptr %a[0, %i, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<8 x array<4 x f32>>
  llvm.store %v, %p : vector<4xf32>, !llvm.ptr
// CHECK: [[@LINE-1]]: warning access-misaligned «%p»: this claims an alignment of 16, but byte 4 of %a has only 4
// CHECK: note {{[0-9]+}} «llvm.{{load|store}}»: it names no alignment, so it claims its type's
// CHECK: fix: Claim an alignment of 4
// CHECK: + llvm.store %v, %p {alignment = 4 : i64} : vector<4xf32>, !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %n: i64) {
  %a = llvm.alloca %n x i8 : (i64) -> !llvm.ptr
  "llvm.intr.memcpy"(%a, %p, %n) <{arg_attrs = [{llvm.align = 8 : i64}, {}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
// CHECK: [[@LINE-1]]: warning access-misaligned «%a»: this claims an alignment of 8, but byte 0 of %a has only 1
// CHECK: fix: Align %a to 8
// CHECK: + %a = llvm.alloca %n x i8 {alignment = 8 : i64} : (i64) -> !llvm.ptr
// CHECK: fix: Claim an alignment of 1
// CHECK: + "llvm.intr.memcpy"(%a, %p, %n) <{arg_attrs = [{llvm.align = 1 : i64}, {}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}

// -----

llvm.func @put(%p: !llvm.ptr, %v: vector<4xf32>) {
  llvm.store %v, %p : vector<4xf32>, !llvm.ptr
  llvm.return
}
llvm.func @f(%v: vector<4xf32>) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %one x !llvm.array<4 x f32> : (i32) -> !llvm.ptr
  llvm.call @put(%a, %v) : (!llvm.ptr, vector<4xf32>) -> ()
// CHECK: [[@LINE-1]]: warning access-misaligned «llvm.call»: the call to @put claims an alignment of 16, but byte 0 of %a has only 4
// CHECK: note {{[0-9]+}} «llvm.store»: @put writes it here
  llvm.return
}

// -----

// Silent: an index may align it, and an argument may have more than it promises.
llvm.func @f(%v: vector<4xf32>, %i: i32, %p: !llvm.ptr {llvm.align = 4 : i64}) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %one x !llvm.array<64 x i8> : (i32) -> !llvm.ptr
  %q = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i8
  llvm.store %v, %q : vector<4xf32>, !llvm.ptr
  llvm.store %v, %p : vector<4xf32>, !llvm.ptr
  llvm.return
}
