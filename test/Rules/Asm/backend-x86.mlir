// RUN: %findings %s --triple=x86_64-unknown-linux-gnu | grep -v '^    leaves' | %exactly %s

llvm.func @assembler(%a: i32, %p: !llvm.ptr) {
  %0 = llvm.inline_asm has_side_effects "mvol $1, $0", "=r,r" %a : (i32) -> i32
  // CHECK: [[@LINE-1]]: error asm-backend «mvol»: the assembler refuses 'mvol %edi, %eax': invalid instruction mnemonic 'mvol'
  %1 = llvm.inline_asm has_side_effects "# é\0A\tmovl $1, $0\n\taddl $$1, $0; incl %exa", "=r,r" %a : (i32) -> i32
  // CHECK: [[@LINE-1]]: error asm-backend «%exa»: the assembler refuses 'addl $1, %eax; incl %exa': invalid register name
  %2 = llvm.inline_asm has_side_effects "movq ${1:k}, ${0:q}", "=r,r" %a : (i32) -> i32
  // CHECK: [[@LINE-1]]: error asm-backend «${1:k}»: the assembler refuses 'movq %edi, %rax': invalid operand for instruction
  %3 = llvm.inline_asm has_side_effects asm_dialect = intel "nop\0Amvo $0, $1", "=r,r" %a : (i32) -> i32
  // CHECK: [[@LINE-1]]: error asm-backend «mvo»: the assembler refuses 'mvo eax, edi': invalid instruction mnemonic 'mvo'
  %4 = llvm.inline_asm has_side_effects operand_attrs = [{elementtype = i32}] "movl $1, %exa", "=r,*m" %p : (!llvm.ptr) -> i32
  // CHECK: [[@LINE-1]]: error asm-backend «%exa»: the assembler refuses 'movl (%rdi), %exa': invalid register name
  %5 = llvm.inline_asm has_side_effects "one\0Atwo", "=r" : () -> i32
  // CHECK: [[@LINE-1]]: error asm-backend «one»: the assembler refuses 'one': invalid instruction mnemonic 'one'
  // CHECK: [[@LINE-2]]: error asm-backend «two»: the assembler refuses 'two': invalid instruction mnemonic 'two'
  llvm.return
}

llvm.func @operands(%a: i32, %s: !llvm.struct<(i32, i32, i32)>) {
  llvm.inline_asm has_side_effects "int $0", "i" %a : (i32) -> ()
  // CHECK: [[@LINE-1]]: error asm-backend «i»: the backend for x86_64-unknown-linux-gnu refuses this asm: invalid operand for inline asm constraint 'i'
  %0 = llvm.inline_asm has_side_effects "", "=r,{nowhere}" %a : (i32) -> i32
  // CHECK: [[@LINE-1]]: error asm-backend «{nowhere}»: the backend for x86_64-unknown-linux-gnu refuses this asm: couldn't allocate input reg for constraint '{nowhere}'
  %1 = llvm.inline_asm has_side_effects "movl ${1:z}, $0", "=r,r" %a : (i32) -> i32
  // CHECK: [[@LINE-1]]: error asm-backend «${1:z}»: the backend for x86_64-unknown-linux-gnu refuses this asm: invalid operand in inline asm: 'movl ${1:z}, $0'
  %2 = llvm.inline_asm has_side_effects "", "=r,0" %s : (!llvm.struct<(i32, i32, i32)>) -> f32
  // CHECK: [[@LINE-1]]: error asm-backend «llvm.inline_asm»: the backend for x86_64-unknown-linux-gnu refuses this asm: Unsupported asm: input constraint with a matching output constraint of incompatible type!
  llvm.return
}

func.func @before_lowering() {
  %three = arith.constant 3 : i32
  llvm.inline_asm has_side_effects "int $0", "i" %three : (i32) -> ()
  llvm.inline_asm has_side_effects "itn $0", "i" %three : (i32) -> ()
  // CHECK: [[@LINE-1]]: error asm-backend «itn»: the assembler refuses 'itn $3': invalid instruction mnemonic 'itn'
  return
}

// -----
llvm.func @clobber() {
  llvm.inline_asm has_side_effects "sfence", "~{dirflag},~{memmory}" : () -> ()
  // CHECK: [[@LINE-1]]: warning asm-clobber-unknown «memmory»: x86_64-unknown-linux-gnu has no register 'memmory', so LLVM ignores this clobber; did you mean 'memory'?
  // CHECK-NEXT: fix: Change to 'memory'
  // CHECK-NEXT: + llvm.inline_asm has_side_effects "sfence", "~{dirflag},~{memory}" : () -> ()
  // CHECK-NEXT: clean
  llvm.return
}

// -----
llvm.func @hang() {
  llvm.inline_asm has_side_effects ".rept 60000\0A.rept 60000\0A.set a, 1\0A.endr\0A.endr", "" : () -> ()
  // CHECK: [[@LINE-1]]: error asm-backend «llvm.inline_asm»: the backend for x86_64-unknown-linux-gnu runs out of time or memory on this asm
  llvm.return
}

// -----
module attributes {llvm.module_asm = [".macro mine", "nop", ".endm"]} {
  llvm.mlir.global @g(0 : i32) : i32
  llvm.func @accepted() {
    %g = llvm.mlir.addressof @g : !llvm.ptr
    %next = llvm.getelementptr %g[1] : (!llvm.ptr) -> !llvm.ptr, i32
    llvm.inline_asm has_side_effects "movq $0, %rax", "i,~{rax}" %next : (!llvm.ptr) -> ()
    llvm.inline_asm has_side_effects "mine", "~{cc},~{flags},~{fpsr},~{st},~{xmm17},~{k1},~{R8}" : () -> ()
    llvm.inline_asm has_side_effects "1: jmp .Lelsewhere", "" : () -> ()
    llvm.inline_asm has_side_effects ".Lelsewhere: jmp 1b", "" : () -> ()
    llvm.inline_asm has_side_effects ".include \22never-read.s\22", "" : () -> ()
    llvm.return
  }
  llvm.func internal @constant_once_inlined(%n: i32) attributes {always_inline} {
    llvm.inline_asm has_side_effects "int $0", "i" %n : (i32) -> ()
    llvm.return
  }
}
// CHECK: {{^}}end
