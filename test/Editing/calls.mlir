// RUN: %python -m editing calls %s | FileCheck --match-full-lines %s

llvm.func @"blätter"()
llvm.func @mid‸dle() {
  llvm.call @"blätter"() : () -> ()
  %0 = llvm.mlir.addressof @top : !llvm.ptr
  "llvm.call"() <{callee = @"blätter"}> : () -> ()
  llvm.return
}
llvm.func @top() attributes {personality = @middle} {
  llvm.invoke @middle() to ^ok unwind ^bad : () -> ()
^ok:
  llvm.call @middle(

// -----

llvm.func @middle()
gpu.module @device {
  gpu.func @ker‸nel() kernel { gpu.return }
}
func.func @host(%n: index) {
  gpu.launch_func @device::@kernel blocks in (%n, %n, %n) threads in (%n, %n, %n)
  llvm.call @middle() : () -> ()
  return
}

// CHECK:      at llvm.func @mid‸dle() {
// CHECK-NEXT: from top: llvm.invoke «@middle»() to ^ok unwind ^bad : () -> ()
// CHECK-NEXT: from top: llvm.call «@middle»(
// CHECK-NEXT: to blätter: llvm.call «@"blätter"»() : () -> ()
// CHECK-NEXT: to blätter: "llvm.call"() <{callee = «@"blätter"»}> : () -> ()
// CHECK-NEXT: at gpu.func @ker‸nel() kernel { gpu.return }
// CHECK-NEXT: from host: gpu.launch_func @device::«@kernel» blocks in (%n, %n, %n) threads in (%n, %n, %n)
// CHECK-NOT:  {{.}}
