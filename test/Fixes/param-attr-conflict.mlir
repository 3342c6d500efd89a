// RUN: %fixed_runs %s
// FAULT: param-attr-conflict
// EXIT: 42
llvm.func @widen(%x: i8 {llvm.signext, llvm.zeroext}) -> i32 attributes {no_inline} {
  %r = llvm.zext %x : i8 to i32
  llvm.return %r : i32
}
llvm.func @main() -> i32 {
  %c42 = llvm.mlir.constant(42 : i32) : i32
  %byte = llvm.trunc %c42 : i32 to i8
  %r = llvm.call @widen(%byte) : (i8) -> i32
  llvm.return %r : i32
}
