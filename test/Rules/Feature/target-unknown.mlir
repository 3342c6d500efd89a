// RUN: %findings %s | %exactly %s

module attributes {llvm.target_triple = "x86-64-unknown-linux-gnu"} {
// CHECK: [[@LINE-1]]: warning target-unknown «x86-64»: LLVM knows no architecture 'x86-64', so no backend takes this triple; did you mean 'x86_64'?
// CHECK-NEXT: fix: Change to 'x86_64'
// CHECK-NEXT: + module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
// CHECK-NEXT: clean
  llvm.func @f() attributes {target_cpu = "skylake"}
}

// -----
module attributes {llvm.target_triple = "aarch64-unknown-linx-gnu"} {}
// CHECK: [[@LINE-1]]: warning target-unknown «linx»: LLVM knows no system 'linx', and compiles for none; did you mean 'linux'?
// CHECK-NEXT: fix: Change to 'linux'
// CHECK-NEXT: + module attributes {llvm.target_triple = "aarch64-unknown-linux-gnu"} {}
// CHECK-NEXT: clean

// -----
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.func @f() attributes {target_cpu = "skylak", tune_cpu = "generic"}
  // CHECK: [[@LINE-1]]: warning target-unknown «skylak»: 'skylak' is not a CPU of X86, so LLVM's backend aborts; did you mean 'skylake'?
  // CHECK-NEXT: fix: Change to 'skylake'
  // CHECK-NEXT: + llvm.func @f() attributes {target_cpu = "skylake", tune_cpu = "generic"}
  // CHECK-NEXT: clean
}

// -----
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.func @f() attributes {tune_cpu = "neoverse-v2"}
  // CHECK: [[@LINE-1]]: warning target-unknown «neoverse-v2»: 'neoverse-v2' is not a CPU of X86, so LLVM's backend aborts; it belongs to AArch64
}

// -----
module attributes {llvm.target = #llvm.target<triple = "amdgcn-amd-amdhsa", chip = "gfx90b">} {}
// CHECK: [[@LINE-1]]: warning target-unknown «gfx90b»: 'gfx90b' is not a CPU of AMDGPU, so LLVM ignores it; did you mean 'gfx90a', 'gfx90c' or 'gfx900'?
// CHECK-NEXT: fix: Change to 'gfx90a'
// CHECK-NEXT: + module attributes {llvm.target = #llvm.target<triple = "amdgcn-amd-amdhsa", chip = "gfx90a">} {}
// CHECK-NEXT: clean

// -----
llvm.func @without_a_triple() attributes {passthrough = [["target-cpu", "cortex-a5t"]]}
// CHECK: [[@LINE-1]]: warning target-unknown «cortex-a5t»: 'cortex-a5t' is not a CPU of any target, so LLVM ignores it; did you mean 'cortex-a5', 'cortex-a53' or 'cortex-a55'?
// CHECK-NEXT: fix: Change to 'cortex-a5'
// CHECK-NEXT: + llvm.func @without_a_triple() attributes {passthrough = {{\[\[}}"target-cpu", "cortex-a5"]]}
// CHECK-NEXT: clean

// -----
module attributes {llvm.target_triple = "arm64-apple-macosx14.0.0"} {
  llvm.func @accepted() attributes {target_cpu = "apple-m1", tune_cpu = ""}
}

// -----
module attributes {llvm.target_triple = "riscv32-unknown-none-elf"} {}
// CHECK: {{^}}end
