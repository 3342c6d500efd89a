// RUN: mlir-llvm-lsp check --fix - < %s | mlir-translate --mlir-to-llvmir | FileCheck %s

llvm.func @printf(%format: !llvm.ptr<i8> {llvm.nocapture}, ...) -> i32
llvm.func @plain(i64)
llvm.func @personality(...) -> i32

// CHECK-LABEL: @calls(
llvm.func @calls(%s: !llvm.ptr<i8>, %n: i64, %f: !llvm.ptr<func<f32 (i64)>>, %v: !llvm.ptr<func<void (i64, ...)>, 1>) {
  // CHECK: call i32 (ptr, ...) @printf(ptr %0, i64 %1)
  %0 = llvm.call @printf(%s, %n) {note} : (!llvm.ptr<i8>, i64) -> i32
  // CHECK: call i32 (ptr, ...) @printf(ptr %0)
  %1 = "llvm.call"(%s) {callee = @printf} : (!llvm.ptr<i8>) -> i32
  // CHECK: call float %2(i64 %1)
  %2 = llvm.call %f(%n) : (i64) -> f32
  // CHECK: call addrspace(1) void (i64, ...) %3(i64 %1, float %7)
  llvm.call %v(%n, %2) : !llvm.ptr<func<void (i64, ...)>, 1>, (i64, f32) -> ()
  // CHECK: call void @plain(i64 %1)
  %plain = llvm.mlir.constant(@plain) : !llvm<"void (i64)*">
  llvm.call %plain(%n) : (i64) -> ()
  llvm.return
}

// CHECK-LABEL: @invokes(
llvm.func @invokes(%s: !llvm.ptr<i8>) attributes {personality = @personality} {
  // CHECK: invoke i32 (ptr, ...) @printf(ptr %0)
  %0 = llvm.invoke @printf(%s) to ^done unwind ^caught : (!llvm.ptr<i8>) -> i32
^caught:
  %1 = llvm.landingpad cleanup : !llvm.struct<(ptr<i8>, i32)>
  llvm.br ^done
^done:
  llvm.return
}

// CHECK-LABEL: @intrinsics(
llvm.func @intrinsics(%c: i1, %n: i64, %from: !llvm.ptr<i8>) {
  %yes = llvm.mlir.constant(true) : i1
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %n x i8 : (i64) -> !llvm.ptr<i8>
  // CHECK: call void @llvm.assume(i1 %0)
  "llvm.intr.assume"(%c) : (i1) -> ()
  // CHECK: call void @llvm.lifetime.start.p0(ptr %4)
  llvm.intr.lifetime.start -1, %slot : !llvm.ptr<i8>
  // CHECK: call void @llvm.memcpy.p0.p0.i64(ptr %4, ptr %2, i64 %1, i1 true)
  "llvm.intr.memcpy"(%slot, %from, %n, %yes) : (!llvm.ptr<i8>, !llvm.ptr<i8>, i64, i1) -> ()
  // CHECK: call void @llvm.prefetch.p0(ptr %2, i32 0, i32 1, i32 1)
  "llvm.intr.prefetch"(%from, %zero, %one, %one) : (!llvm.ptr<i8>, i32, i32, i32) -> ()
  // CHECK: call void @llvm.lifetime.end.p0(ptr %4)
  "llvm.intr.lifetime.end"(%slot) <{size = 4 : i64}> : (!llvm.ptr<i8>) -> ()
  llvm.return
}
