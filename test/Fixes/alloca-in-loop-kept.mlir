// RUN: %fixed_runs %s
// FAULT: alloca-in-loop
// EXIT: 0
// NO-FIX
llvm.mlir.global internal @kept(dense<0> : tensor<1000xi64>) : !llvm.array<1000 x i64>
llvm.func @keep(%p: !llvm.ptr, %i: i32) {
  %t = llvm.mlir.addressof @kept : !llvm.ptr
  %at = llvm.getelementptr %t[%i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.ptr
  llvm.store %p, %at : !llvm.ptr, !llvm.ptr
  llvm.return
}
llvm.func @main() -> i32 {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %many = llvm.mlir.constant(1000 : i32) : i32
  llvm.br ^loop(%zero : i32)
^loop(%i: i32):
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %i, %slot : i32, !llvm.ptr
  llvm.call @keep(%slot, %i) : (!llvm.ptr, i32) -> ()
  %next = llvm.add %i, %one : i32
  %more = llvm.icmp "slt" %next, %many : i32
  llvm.cond_br %more, ^loop(%next : i32), ^done
^done:
  %t = llvm.mlir.addressof @kept : !llvm.ptr
  %first = llvm.load %t : !llvm.ptr -> !llvm.ptr
  %v = llvm.load %first : !llvm.ptr -> i32
  llvm.return %v : i32
}
