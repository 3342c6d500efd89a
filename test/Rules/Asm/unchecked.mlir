// RUN: %findings %s | %exactly %s

// One hint for a chunk, whose fixes put a module around its ops.
#outside = "=r"
llvm.func @first() {
  llvm.inline_asm has_side_effects "", "~{memory}" : () -> ()
  llvm.inline_asm has_side_effects "${:comment} one", "" : () -> ()
  // CHECK: [[@LINE-1]]: hint asm-unchecked «llvm.inline_asm»: no backend checks this asm, since there is no target: give the module an 'llvm.target_triple', or set a default triple
  // CHECK-NEXT: fix: Set the triple to x86_64-unknown-linux-gnu
  // CHECK-NEXT: + module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  // CHECK-NEXT: + }
  // CHECK-NEXT: clean
  // CHECK-NEXT: fix: Set the triple to aarch64-unknown-linux-gnu
  // CHECK-NEXT: + module attributes {llvm.target_triple = "aarch64-unknown-linux-gnu"} {
  // CHECK-NEXT: + }
  // CHECK-NEXT: clean
  // CHECK-NEXT: fix: Set the triple to riscv64-unknown-linux-gnu
  // CHECK-NEXT: + module attributes {llvm.target_triple = "riscv64-unknown-linux-gnu"} {
  // CHECK-NEXT: + }
  // CHECK-NEXT: clean
  // CHECK-NEXT: fix: Set the triple to nvptx64-nvidia-cuda
  // CHECK-NEXT: + module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
  // CHECK-NEXT: + }
  // CHECK-NEXT: clean
  // CHECK-NEXT: fix: Set the triple to amdgcn-amd-amdhsa
  // CHECK-NEXT: + module attributes {llvm.target_triple = "amdgcn-amd-amdhsa"} {
  // CHECK-NEXT: + }
  // CHECK-NEXT: clean
  llvm.inline_asm has_side_effects "${:comment} two", "" : () -> ()
  llvm.return
}
llvm.func @second() {
  %0 = llvm.inline_asm "${:comment} three", #outside : () -> i64
  llvm.return
}

// -----
module @named {
  llvm.func @f() {
    llvm.inline_asm has_side_effects "${:comment}", "" : () -> ()
    // CHECK: [[@LINE-1]]: hint asm-unchecked «llvm.inline_asm»: no backend checks this asm, since there is no target: give the module an 'llvm.target_triple', or set a default triple
    // CHECK-NEXT: fix: Set the triple to x86_64-unknown-linux-gnu
    // CHECK-NEXT: + module @named attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
    // CHECK-NEXT: clean
    // CHECK-NEXT: fix: Set the triple to aarch64-unknown-linux-gnu
    // CHECK-NEXT: + module @named attributes {llvm.target_triple = "aarch64-unknown-linux-gnu"} {
    // CHECK-NEXT: clean
    // CHECK-NEXT: fix: Set the triple to riscv64-unknown-linux-gnu
    // CHECK-NEXT: + module @named attributes {llvm.target_triple = "riscv64-unknown-linux-gnu"} {
    // CHECK-NEXT: clean
    // CHECK-NEXT: fix: Set the triple to nvptx64-nvidia-cuda
    // CHECK-NEXT: + module @named attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
    // CHECK-NEXT: clean
    // CHECK-NEXT: fix: Set the triple to amdgcn-amd-amdhsa
    // CHECK-NEXT: + module @named attributes {llvm.target_triple = "amdgcn-amd-amdhsa"} {
    // CHECK-NEXT: clean
    llvm.return
  }
}
// CHECK: {{^}}end
