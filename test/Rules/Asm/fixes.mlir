// RUN: %findings %s | %exactly %s --implicit-check-not=fix:

module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.func @f(%a: i64) {
  %r = llvm.inline_asm "cpuid\0Amovq $$1, %r9", "={ax},0,~{rdx}" %a : (i64) -> i64
// CHECK: [[@LINE-1]]: warning asm-register-undeclared «cpuid»: this asm changes 'rbx', 'rcx', 'r9' without declaring so
// CHECK: note {{[0-9]+}} «movq»: this changes 'r9'
// CHECK: fix: Add '~{rbx},~{rcx},~{r9}'
// CHECK: + %r = llvm.inline_asm "cpuid\0Amovq $$1, %r9", "={ax},0,~{rdx},~{rbx},~{rcx},~{r9}" %a : (i64) -> i64
  llvm.return
}
// Silent: nothing of the compiler's runs after these.
llvm.func @naked() attributes {passthrough = ["naked"]} {
  llvm.inline_asm has_side_effects "movq $$1, %rbx", "" : () -> ()
  llvm.return
}
llvm.func @exits() {
  llvm.inline_asm has_side_effects "movl $$60, %eax; syscall", "" : () -> ()
  llvm.unreachable
}
// Silent: a function without SSE keeps nothing there.
llvm.func @kernel() attributes {target_features = #llvm.target_features<["-sse"]>} {
  llvm.inline_asm has_side_effects "pxor %xmm0, %xmm0", "" : () -> ()
  llvm.return
}
}

// -----

module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.func @f(%a: i64, %b: i64) {
  %r = llvm.inline_asm "addq $1, $0", "=r,r,r" %a, %b : (i64, i64) -> i64
// CHECK: [[@LINE-1]]: warning asm-output-unset «addq»: this reads the output $0 before anything has set it
// CHECK: fix: Tie the unused input $2 to $0
// CHECK: + %r = llvm.inline_asm "addq $1, $0", "=r,r,0" %a, %b : (i64, i64) -> i64
  llvm.return
}
}

// -----

module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.func @swapped(%a: i64, %b: i64) {
  %r = llvm.inline_asm "movq $0, $2", "=r,r,r" %a, %b : (i64, i64) -> i64
// CHECK: [[@LINE-1]]: warning asm-output-unset «movq»: this reads the output $0 before anything has set it, and changes the input $2
  llvm.return
}
}

// -----

module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
llvm.func @f() {
  llvm.inline_asm has_side_effects "", "~{rax, rbx},~{rcx}" : () -> ()
// CHECK: [[@LINE-1]]: error asm-constraint-syntax «~{rax, rbx}»: a clobber has one name
// CHECK: fix: Change to '~{rax},~{rbx}'
// CHECK: + llvm.inline_asm has_side_effects "", "~{rax},~{rbx},~{rcx}" : () -> ()
  llvm.return
}
}

// -----

module attributes {llvm.target_triple = "amdgcn-amd-amdhsa"} {
llvm.func @f(%buf: !llvm.ptr<8>, %v: f32, %at: i32) -> f32 attributes {target_cpu = "gfx942"} {
  %z = llvm.mlir.constant(0 : i32) : i32
  %old = llvm.call_intrinsic "llvm.amdgcn.raw.ptr.buffer.atomic.fmax"(%v, %buf, %at, %z, %z) : (f32, !llvm.ptr<8>, i32, i32, i32) -> f32
// CHECK: [[@LINE-1]]: warning feature-missing {{.*}} is neither on this GPU nor on a later one of its family, though 'gfx1010' has it
  llvm.return %old : f32
}
}
