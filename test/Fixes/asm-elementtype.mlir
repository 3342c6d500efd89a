// REQUIRES: x86_64-host
// RUN: %fixed_runs %s
// FAULT: asm-elementtype
// EXIT: 42
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.func @main() -> i32 {
    %c1 = llvm.mlir.constant(1 : i32) : i32
    %c42 = llvm.mlir.constant(42 : i32) : i32
    %p = llvm.alloca %c1 x i32 : (i32) -> !llvm.ptr
    llvm.inline_asm has_side_effects "movl $1, $0", "=*m,r" %p, %c42 : (!llvm.ptr, i32) -> ()
    %r = llvm.load %p : !llvm.ptr -> i32
    llvm.return %r : i32
  }
}
