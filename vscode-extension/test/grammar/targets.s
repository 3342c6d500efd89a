## SYNTAX TEST "source.llvm-asm"

   .globl scale # -- Begin function
## ^^^^^^ keyword.control.directive.llvm-asm
##              ^^^^^^^^^^^^^^^^^^^ comment.line.llvm-asm

.LBB0_1: // %loop
## <-------- entity.name.function.llvm-asm
##       ^^^^^^^^ comment.line.llvm-asm

   movl $42, 8(%rdi)
## ^^^^ keyword.other.instruction.llvm-asm
##      ^^^ constant.numeric.llvm-asm
##             ^^^^ variable.other.operand.llvm-asm

   ldr x0, [sp, #16]
## ^^^ keyword.other.instruction.llvm-asm
##     ^^ variable.other.operand.llvm-asm
##              ^^^ constant.numeric.llvm-asm

   ld.param.b32 %r1, [p]; ret;
## ^^^^^^^^^^^^ keyword.other.instruction.llvm-asm
##                      ^^^^^^ - comment.line.llvm-asm

   .asciz "a # b"
##        ^^^^^^^ string.quoted.double.llvm-asm
