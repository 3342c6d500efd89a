// RUN: %fixed_runs %s
// FAULT: memory-effects-broken
// EXIT: 42
llvm.func @copy(%pair: !llvm.ptr) attributes {no_inline, no_unwind, will_return, memory_effects = #llvm.memory_effects<
    other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} {
  %from = llvm.load %pair : !llvm.ptr -> !llvm.ptr
  %second = llvm.getelementptr %pair[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.ptr
  %to = llvm.load %second : !llvm.ptr -> !llvm.ptr
  %v = llvm.load %from : !llvm.ptr -> i32
  llvm.store %v, %to : i32, !llvm.ptr
  llvm.return
}
llvm.mlir.global external @src(0 : i32) : i32
llvm.mlir.global external @dst(0 : i32) : i32
llvm.func @main() -> i32 {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %two = llvm.mlir.constant(2 : i32) : i32
  %k = llvm.mlir.constant(42 : i32) : i32
  %s = llvm.mlir.addressof @src : !llvm.ptr
  %d = llvm.mlir.addressof @dst : !llvm.ptr
  %pair = llvm.alloca %two x !llvm.ptr : (i32) -> !llvm.ptr
  %second = llvm.getelementptr %pair[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.ptr
  llvm.store %s, %pair : !llvm.ptr, !llvm.ptr
  llvm.store %d, %second : !llvm.ptr, !llvm.ptr
  llvm.store %k, %s : i32, !llvm.ptr
  llvm.call @copy(%pair) : (!llvm.ptr) -> ()
  llvm.store %zero, %s : i32, !llvm.ptr
  %r = llvm.load %d : !llvm.ptr -> i32
  llvm.return %r : i32
}
