// RUN: %findings %s | %exactly %s

module attributes {llvm.target_triple = "aarch64-unknown-linux-gnu"} {
llvm.func @f(%v0: i32, %v1: i32) {
  %r = llvm.inline_asm "mul ${0:w}, ${1:w}, ${1:w}\0Aadd ${0:w}, ${0:w}, ${2:w}", "=r,r,r" %v0, %v1 : (i32, i32) -> i32
// CHECK: [[@LINE-1]]: warning asm-early-clobber «=r»: $0 is written while $2 is still to be read, and LLVM may give both one register
// CHECK: note {{[0-9]+}} «r»: the input
// CHECK: fix: Add '&'
// CHECK: + %r = llvm.inline_asm "mul ${0:w}, ${1:w}, ${1:w}\0Aadd ${0:w}, ${0:w}, ${2:w}", "=&r,r,r" %v0, %v1 : (i32, i32) -> i32
  llvm.return
}
}

// -----

module attributes {llvm.target_triple = "riscv64-unknown-linux-gnu"} {
llvm.func @f(%v0: i64) {
  %r = llvm.inline_asm "1: addi $0, $1, 1; bnez $0, 1b", "=r,r" %v0 : (i64) -> i64
// CHECK: [[@LINE-1]]: warning asm-early-clobber «=r»: $0 is written while $1 is still to be read, and LLVM may give both one register
// CHECK: note {{[0-9]+}} «r»: the input
// CHECK: fix: Add '&'
// CHECK: + %r = llvm.inline_asm "1: addi $0, $1, 1; bnez $0, 1b", "=&r,r" %v0 : (i64) -> i64
  llvm.return
}
}

// -----

// The input is the address of a memory operand.
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.func @f(%v0: !llvm.ptr) {
  %r = llvm.inline_asm asm_dialect = intel operand_attrs = [{elementtype = i32}] "xor $0, $0\0Aadd $0, $1", "=r,*m,~{flags}" %v0 : (!llvm.ptr) -> i32
// CHECK: [[@LINE-1]]: warning asm-early-clobber «=r»: $0 is written while $1 is still to be read, and LLVM may give both one register
// CHECK: note {{[0-9]+}} «*m»: the input
// CHECK: fix: Add '&'
// CHECK: + %r = llvm.inline_asm asm_dialect = intel operand_attrs = [{elementtype = i32}] "xor $0, $0\0Aadd $0, $1", "=&r,*m,~{flags}" %v0 : (!llvm.ptr) -> i32
  llvm.return
}
}

// -----

module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.func @f(%v0: i32) {
  %r = llvm.inline_asm has_side_effects "rdtsc\0Aaddl $1, %eax", "={ax},r,~{dx},~{flags}" %v0 : (i32) -> i32
// CHECK: [[@LINE-1]]: warning asm-early-clobber «={ax}»: $0 is written while $1 is still to be read, and LLVM may give both one register
// CHECK: note {{[0-9]+}} «r»: the input
// CHECK: fix: Add '&'
// CHECK: + %r = llvm.inline_asm has_side_effects "rdtsc\0Aaddl $1, %eax", "=&{ax},r,~{dx},~{flags}" %v0 : (i32) -> i32
  llvm.return
}
}

// -----

// Silent: the input is read first.
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.func @f(%v0: i32) {
  %r = llvm.inline_asm "movl $1, $0\0Aaddl $$1, $0", "=r,r,~{flags}" %v0 : (i32) -> i32
  llvm.return
}
}

// -----

// Silent: a tied output.
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.func @f(%v0: i32, %v1: i32) {
  %r = llvm.inline_asm "negl $0\0Aaddl $2, $0", "=r,0,r,~{flags}" %v0, %v1 : (i32, i32) -> i32
  llvm.return
}
}

// -----

// Silent: two ways that exclude each other.
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.func @f(%v0: i32, %v1: i32) {
  %r = llvm.inline_asm "testl $1, $1; jz 1f; movl $1, $0; jmp 2f; 1: movl $2, $0; 2:", "=r,r,r,~{flags}" %v0, %v1 : (i32, i32) -> i32
  llvm.return
}
}

// -----

// Silent: registers of two kinds.
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.func @f(%v0: i32) {
  %r = llvm.inline_asm "xorps $0, $0\0Acvtsi2ssl $1, $0", "=x,r" %v0 : (i32) -> f32
  llvm.return
}
}

// -----

module attributes {llvm.target_triple = "armv7-unknown-linux-gnueabihf"} {
llvm.func @f(%v0: i32, %v1: i32) {
  %r = llvm.inline_asm "cmp $1, #0\0Amoveq $0, $1\0Amovne $0, $2", "=r,r,r,~{cc}" %v0, %v1 : (i32, i32) -> i32
  llvm.return
}
}

// -----

module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.func @f(%v0: i64) {
  %r = llvm.inline_asm "movl 4($1), $0", "=r,r" %v0 : (i64) -> i32
// CHECK: [[@LINE-1]]: warning asm-memory-undeclared «llvm.inline_asm»: this asm reads memory through $1, but has neither 'has_side_effects' nor '~{memory}'
// CHECK: fix: Add 'has_side_effects' and '~{memory}'
// CHECK: + %r = llvm.inline_asm has_side_effects "movl 4($1), $0", "=r,r,~{memory}" %v0 : (i64) -> i32
  llvm.return
}
}

// -----

module attributes {llvm.target_triple = "aarch64-unknown-linux-gnu"} {
llvm.func @f(%v0: !llvm.ptr) {
  %r = llvm.inline_asm "ldr ${0:w}, [$1]", "=r,r" %v0 : (!llvm.ptr) -> i32
// CHECK: [[@LINE-1]]: warning asm-memory-undeclared «llvm.inline_asm»: this asm reads memory through $1, but has neither 'has_side_effects' nor '~{memory}'
// CHECK: fix: Add 'has_side_effects' and '~{memory}'
// CHECK: + %r = llvm.inline_asm has_side_effects "ldr ${0:w}, [$1]", "=r,r,~{memory}" %v0 : (!llvm.ptr) -> i32
  llvm.return
}
}

// -----

module attributes {llvm.target_triple = "amdgcn-amd-amdhsa"} {
llvm.func @f(%v0: !llvm.ptr<1>) attributes {target_cpu = "gfx90a"} {
  %r = llvm.inline_asm "global_load_dword $0, $1, off", "=v,v" %v0 : (!llvm.ptr<1>) -> i32
// CHECK: [[@LINE-1]]: warning asm-memory-undeclared «llvm.inline_asm»: this asm reads memory through $1, but has neither 'has_side_effects' nor '~{memory}'
// CHECK: fix: Add 'has_side_effects' and '~{memory}'
// CHECK: + %r = llvm.inline_asm has_side_effects "global_load_dword $0, $1, off", "=v,v,~{memory}" %v0 : (!llvm.ptr<1>) -> i32
  llvm.return
}
}

// -----

// Silent: the memory is a slot of the backend's own.
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.func @f(%v0: i32) {
  %r = llvm.inline_asm "bsfl $1, $0", "=r,rm" %v0 : (i32) -> i32
  llvm.return
}
}

// -----

// Silent: it only works out an address.
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.func @f(%v0: !llvm.ptr) {
  %r = llvm.inline_asm "leaq 4($1), $0", "=r,r" %v0 : (!llvm.ptr) -> !llvm.ptr
  llvm.return
}
}

// -----

module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.func @f(%v0: !llvm.ptr {llvm.readonly}, %v1: !llvm.ptr {llvm.readonly}) {
  llvm.inline_asm has_side_effects "movq $1, ($0)", "r,r,~{memory}" %v0, %v1 : (!llvm.ptr, !llvm.ptr) -> ()
// CHECK: [[@LINE-1]]: warning readonly-written «llvm.inline_asm»: this writes through %v0, despite 'llvm.readonly'
// CHECK: note {{[0-9]+}} «llvm.readonly»: %v0 is marked 'llvm.readonly' here
// CHECK: fix: Remove llvm.readonly
// CHECK: + llvm.func @f(%v0: !llvm.ptr, %v1: !llvm.ptr {llvm.readonly}) {
  llvm.return
}
}

// -----

module attributes {llvm.target_triple = "aarch64-unknown-linux-gnu"} {
llvm.func @f(%v0: i32, %v1: !llvm.ptr {llvm.readonly}) {
  llvm.inline_asm has_side_effects "str ${0:w}, [$1]", "r,r,~{memory}" %v0, %v1 : (i32, !llvm.ptr) -> ()
// CHECK: [[@LINE-1]]: warning readonly-written «llvm.inline_asm»: this writes through %v1, despite 'llvm.readonly'
// CHECK: note {{[0-9]+}} «llvm.readonly»: %v1 is marked 'llvm.readonly' here
// CHECK: fix: Remove llvm.readonly
// CHECK: + llvm.func @f(%v0: i32, %v1: !llvm.ptr) {
  llvm.return
}
}

// -----

// To declare the two registers would hide that the result is in neither.
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.func @f() -> i32 {
  %r = llvm.inline_asm has_side_effects "rdtsc", "=r" : () -> i32
// CHECK: [[@LINE-1]]: warning asm-output-unset «=r»: the template never names the output $0, {{.*}} such as '={rax}'
// CHECK-NOT: fix:
  llvm.return %r : i32
}
}
