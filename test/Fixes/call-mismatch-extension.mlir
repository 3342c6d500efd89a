// RUN: %fixed_runs %s
// FAULT: call-mismatch
// EXIT: 42
llvm.func @widen(%x: i8 {llvm.signext}) -> i32 attributes {no_inline} {
  %r = llvm.sext %x : i8 to i32
  llvm.return %r : i32
}
llvm.func @main() -> i32 {
  %c2 = llvm.mlir.constant(2 : i32) : i32
  %c43 = llvm.mlir.constant(43 : i32) : i32
  %byte = llvm.mlir.constant(-2 : i8) : i8
  %wide = llvm.call @widen(%byte) : (i8 {llvm.zeroext}) -> i32
  %half = llvm.sdiv %wide, %c2 : i32
  %r = llvm.add %half, %c43 : i32
  llvm.return %r : i32
}
