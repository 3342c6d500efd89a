// RUN: %findings %s | %exactly %s

llvm.func @by_the_rest_of_the_list() attributes {target_features = #llvm.target_features<[
    "+avx2",
    "+avx512",
    // CHECK: [[@LINE-1]]: warning feature-unknown «+avx512»: 'avx512' is not a feature of X86 (which the other names fit), so LLVM ignores it; did you mean 'avx512f', 'avx512bw' or 'avx512cd'?
    // CHECK-NEXT: fix: Change to 'avx512f'
    // CHECK-NEXT: + "+avx512f",
    // CHECK-NEXT: clean
    // CHECK: fix: Remove '+avx512'
    // CHECK-NEXT: +
    // CHECK-NEXT: clean
    "+fma"]>}

// -----
llvm.func @mixed() attributes {target_features = #llvm.target_features<["+avx2", "+dotprod"]>}
// CHECK: [[@LINE-1]]: warning feature-unknown «+dotprod»: 'dotprod' is not a feature of X86 (which the other names fit), so LLVM ignores it; it belongs to AArch64 and ARM
// CHECK-NEXT: fix: Remove '+dotprod'
// CHECK-NEXT: + llvm.func @mixed() attributes {target_features = #llvm.target_features<["+avx2"]>}
// CHECK-NEXT: clean

// -----
module attributes {llvm.target_triple = "aarch64-unknown-linux-gnu"} {
  llvm.func @f() attributes {passthrough = ["cold", ["target-features", "+neon,+dotprd"]]}
  // CHECK: [[@LINE-1]]: warning feature-unknown «+dotprd»: 'dotprd' is not a feature of AArch64, so LLVM ignores it; did you mean 'dotprod'?
  // CHECK-NEXT: fix: Change to 'dotprod'
  // CHECK-NEXT: + llvm.func @f() attributes {passthrough = ["cold", ["target-features", "+neon,+dotprod"]]}
  // CHECK-NEXT: clean
  // CHECK-NEXT: fix: Remove '+dotprd'
  // CHECK-NEXT: + llvm.func @f() attributes {passthrough = ["cold", ["target-features", "+neon"]]}
  // CHECK-NEXT: clean
}

// -----
#features = #llvm.target_features<["+zbb", "+zvl128"]>
// CHECK: [[@LINE-1]]: warning feature-unknown «+zvl128»: 'zvl128' is not a feature of RISCV, so LLVM ignores it; did you mean 'zvl128b', 'zvl512b' or 'zvl32b'?
// CHECK-NEXT: fix: Change to 'zvl128b'
// CHECK-NEXT: + #features = #llvm.target_features<["+zbb", "+zvl128b"]>
// CHECK-NEXT: clean
// CHECK: fix: Remove '+zvl128'
// CHECK-NEXT: + #features = #llvm.target_features<["+zbb"]>
// CHECK-NEXT: clean
module attributes {llvm.target = #llvm.target<triple = "riscv64", chip = "generic-rv64", features = #features>} {
}

// -----
module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
  "llvm.func"() <{sym_name = "f", function_type = !llvm.func<void ()>, target_features = #llvm.target_features<["+ptx8"]>}> ({}) : () -> ()
  // CHECK: [[@LINE-1]]: warning feature-unknown «+ptx8»: 'ptx8' is not a feature of NVPTX, so LLVM ignores it; did you mean 'ptx80', 'ptx81' or 'ptx82'?
  // CHECK-NEXT: fix: Change to 'ptx80'
  // CHECK-NEXT: + "llvm.func"() <{sym_name = "f", function_type = !llvm.func<void ()>, target_features = #llvm.target_features<["+ptx80"]>}> ({}) : () -> ()
  // CHECK-NEXT: clean
  // CHECK: fix: Remove '+ptx8'
  // CHECK-NEXT: + "llvm.func"() <{sym_name = "f", function_type = !llvm.func<void ()>, target_features = #llvm.target_features<[]>}> ({}) : () -> ()
  // CHECK-NEXT: clean
}

// -----
module attributes {llvm.target_triple = "amdgcn-amd-amdhsa"} {
  llvm.func @f() attributes {target_features = #llvm.target_features<["+wavefrontsize64", "+xyzzyplugh"]>}
  // CHECK: [[@LINE-1]]: warning feature-unknown «+xyzzyplugh»: 'xyzzyplugh' is not a feature of AMDGPU, so LLVM ignores it
  // CHECK-NEXT: fix: Remove '+xyzzyplugh'
  // CHECK-NEXT: + llvm.func @f() attributes {target_features = #llvm.target_features<["+wavefrontsize64"]>}
  // CHECK-NEXT: clean
}

// -----
llvm.func @accepted() attributes {target_features = #llvm.target_features<["+sme", "+sve", "-sme-f64f64"]>}

// -----
// Nothing is known of a target that has no backend.
module attributes {llvm.target_triple = "spir64"} {
  llvm.func @f() attributes {target_cpu = "pvc", target_features = #llvm.target_features<["+any"]>}
}
// CHECK: {{^}}end
