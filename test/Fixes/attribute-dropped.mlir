// RUN: %fixed_runs %s
// FAULT: attribute-dropped
// EXIT: 0
llvm.func @main() -> i32 {
  %c1 = llvm.mlir.constant(1 : i32) : i32
  %c255 = llvm.mlir.constant(255 : i32) : i32
  %a = llvm.alloca %c1 x i8 {alignment = 256} : (i32) -> !llvm.ptr
  %p = llvm.alloca %c1 x i8 {align = 256} : (i32) -> !llvm.ptr
  %address = llvm.ptrtoint %p : !llvm.ptr to i32
  %r = llvm.and %address, %c255 : i32
  llvm.return %r : i32
}
