// REQUIRES: x86_64-host
// RUN: %fixed_runs %s
// FAULT: asm-memory-undeclared
// EXIT: 42
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.func @main() -> i32 {
    %c1 = llvm.mlir.constant(1 : i32) : i32
    %c41 = llvm.mlir.constant(41 : i32) : i32
    %p = llvm.alloca %c1 x i32 : (i32) -> !llvm.ptr
    llvm.store %c1, %p : i32, !llvm.ptr
    %old = llvm.inline_asm "movl ($1), $0", "=r,r" %p : (!llvm.ptr) -> i32
    llvm.store %c41, %p : i32, !llvm.ptr
    %new = llvm.inline_asm has_side_effects "movl ($1), $0", "=r,r,~{memory}" %p : (!llvm.ptr) -> i32
    %r = llvm.add %old, %new : i32
    llvm.return %r : i32
  }
}
