// RUN: %fixed_runs %s
// FAULT: alloca-in-loop
// EXIT: 42
llvm.func @get(%p: !llvm.ptr {llvm.nocapture}) -> i32 attributes {no_inline} {
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
}
llvm.func @main() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %start = llvm.mlir.constant(10000000 : i32) : i32
  %end = llvm.mlir.constant(42 : i32) : i32
  llvm.br ^loop(%start : i32)
^loop(%i: i32):
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %i, %slot : i32, !llvm.ptr
  %v = llvm.call @get(%slot) : (!llvm.ptr) -> i32
  %next = llvm.sub %v, %one : i32
  %more = llvm.icmp "ne" %next, %end : i32
  llvm.cond_br %more, ^loop(%next : i32), ^done
^done:
  llvm.return %next : i32
}
