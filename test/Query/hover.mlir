// RUN: %hover %s | FileCheck %s

// CHECK:      hover «@table»
// CHECK-NEXT: ```llvm
// CHECK-NEXT: @table = private constant [2 x [2 x i32]] {{\[}}[2 x i32] [i32 1, i32 2], [2 x i32] [i32 3, i32 4]]
llvm.mlir.global private constant @ta‸ble(dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>) : !llvm.array<2 x array<2 x i32>>

// CHECK: hover «@long»
// CHECK: @long = global [1000 x i32] [i32 7, {{.*}} …{{$}}
llvm.mlir.global @lo‸ng(dense<7> : tensor<1000xi32>) : !llvm.array<1000 x i32>

llvm.func @broken(%x: i32) {
  llvm.nonsense
}

// CHECK:      hover «@f»
// CHECK-NEXT: ```llvm
// CHECK-NEXT: define i32 @f(ptr readonly %0, i32 %1) noinline "target-cpu"="znver4" {
// CHECK-NEXT:   %3 = add i32 %1, 6
llvm.func @‸f(%p: !llvm.ptr {llvm.readonly}, %x: i32) -> i32 attributes {no_inline, target_cpu = "znver4"} {
  %three = llvm.mlir.constant(3 : i32) : i32
  // CHECK:      hover «llvm.add»
  // CHECK-NEXT: No instruction; it is folded into
  // CHECK:      i32 6
  %six = llvm.‸add %three, %three : i32
  // CHECK:      hover «llvm.add»
  // CHECK-NEXT: ```llvm
  // CHECK-NEXT: %3 = add i32 %1, 6
  // CHECK:      hover «%x»
  // CHECK-NEXT: ```mlir
  // CHECK-NEXT: %x : i32
  // CHECK:      ```llvm
  // CHECK-NEXT: i32 %1
  %sum = llvm.‸add %‸x, %six : i32
  // CHECK: hover «llvm.call»
  // CHECK: call void @broken(i32 %3)
  // CHECK: hover «@broken»
  // CHECK: define void @broken(i32 %0){{$}}
  llvm.ca‸ll @bro‸ken(%sum) : (i32) -> ()
  // CHECK: hover «llvm.mlir.constant»
  // CHECK: [2 x <2 x i16>] [<2 x i16> <i16 5, i16 6>, <2 x i16> <i16 7, i16 8>]
  %m = llvm.mlir.‸constant(dense<[[5, 6], [7, 8]]> : vector<2x2xi16>) : !llvm.array<2 x vector<2xi16>>
  // CHECK: hover «@table»
  // CHECK: @table = private constant [2 x [2 x i32]] …
  %t = llvm.mlir.addressof @‸table : !llvm.ptr
  llvm.br ^next(%sum : i32)
// CHECK: hover «%in»
// CHECK: phi i32 [ %3, %2 ]
^next(%‸in: i32):
  // CHECK: no hover
  llvm.return %in : i32 // a com‸ment
}

// The user's text cannot close the fence.
// CHECK:      hover «@"```[x](command:y)"»
// CHECK-NEXT: ````llvm
llvm.func @"```[x](com‸mand:y)"()

llvm.func @invalid(%x: i32) -> i64 {
  // CHECK: %x : i32
  // CHECK: No LLVM IR until
  llvm.return %‸x : i32
}

llvm.func @parallel(%p: !llvm.ptr) {
  omp.parallel {
    // CHECK:      hover «llvm.load»
    // CHECK-NEXT: ```llvm
    // CHECK-NEXT: = load i32, ptr
    %v = llvm.lo‸ad %p : !llvm.ptr -> i32
    // CHECK:      hover «llvm.store»
    // CHECK-NEXT: ```llvm
    // CHECK-NEXT: store i32
    llvm.st‸ore %v, %p : i32, !llvm.ptr
    omp.terminator
  }
  // CHECK:      hover «omp.barrier»
  // CHECK-NEXT: The translator does not tell which instructions are this op's; the preview has them.
  omp.bar‸rier
  llvm.return
}
