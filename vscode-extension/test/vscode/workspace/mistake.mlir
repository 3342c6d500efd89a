llvm.func @answer() -> i32 {
  %answer = llvm.inline_asm "movl $42, $0", "=r" : () -> i32
  llvm.return %answer : i32
}
