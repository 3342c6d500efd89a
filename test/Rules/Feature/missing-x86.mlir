// RUN: %findings %s | %exactly %s

module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.func @intrinsic(%a: i32) -> i32 {
    %0 = llvm.call_intrinsic "llvm.x86.bmi.pdep.32"(%a, %a) : (i32, i32) -> i32
    // CHECK: [[@LINE-1]]: warning feature-missing «"llvm.x86.bmi.pdep.32"»: 'llvm.x86.bmi.pdep.32' needs '+bmi2'; LLVM's backend fails on it unless the function or the compiler's options give that
    // CHECK-NEXT: fix: Give the function '+bmi2'
    // CHECK-NEXT: + llvm.func @intrinsic(%a: i32) -> i32 attributes {target_features = #llvm.target_features<["+bmi2"]>} {
    // CHECK-NEXT: clean
    llvm.return %0 : i32
  }
}

// -----
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.func @register() -> vector<16xi32> attributes {no_unwind} {
    %v = llvm.inline_asm "vpxord $0, $0, $0", "=x" : () -> vector<16xi32>
    // CHECK: [[@LINE-1]]: warning feature-missing «=x»: this asm needs '+avx512f'; LLVM's backend fails on it unless the function or the compiler's options give that
    // CHECK-NEXT: fix: Give the function '+avx512f'
    // CHECK-NEXT: + llvm.func @register() -> vector<16xi32> attributes {no_unwind, target_features = #llvm.target_features<["+avx512f"]>} {
    // CHECK-NEXT: clean
    llvm.return %v : vector<16xi32>
  }
}

// -----
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.func @two_features(%a: vector<4xi32>) -> vector<4xi32> attributes {target_features = #llvm.target_features<["-avx", "+sse2", "-avx2"]>} {
    %0 = llvm.call_intrinsic "llvm.x86.avx512.conflict.d.128"(%a) : (vector<4xi32>) -> vector<4xi32>
    // CHECK: [[@LINE-1]]: warning feature-missing «"llvm.x86.avx512.conflict.d.128"»: 'llvm.x86.avx512.conflict.d.128' needs '+avx512cd' and '+avx512vl'; LLVM's backend fails on it unless the function or the compiler's options give that
    // CHECK-NEXT: fix: Give the function '+avx512cd' and '+avx512vl'
    // CHECK-NEXT: + llvm.func @two_features(%a: vector<4xi32>) -> vector<4xi32> attributes {target_features = #llvm.target_features<["+sse2", "+avx512cd", "+avx512vl"]>} {
    // CHECK-NEXT: clean
    llvm.return %0 : vector<4xi32>
  }
}

// -----
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.func @of_another_target(%a: i32) -> i32 {
    %0 = llvm.call_intrinsic "llvm.aarch64.crc32w"(%a, %a) : (i32, i32) -> i32
    // CHECK: [[@LINE-1]]: warning feature-missing «"llvm.aarch64.crc32w"»: 'llvm.aarch64.crc32w' belongs to another target; no feature of x86_64-unknown-linux-gnu supplies it, and LLVM's backend fails on it
    llvm.return %0 : i32
  }
}

// -----
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  // The dropped feature is the one mistake.
  llvm.func @in_doubt(%a: i32) -> i32 attributes {target_features = "+bmi2"} {
  // CHECK: [[@LINE-1]]: warning feature-ignored «"+bmi2"»: MLIR silently drops a 'target_features' that is not a '#llvm.target_features<[...]>', so the function gets none of these
  // CHECK-NEXT: fix: Make it a '#llvm.target_features'
  // CHECK-NEXT: + llvm.func @in_doubt(%a: i32) -> i32 attributes {target_features = #llvm.target_features<["+bmi2"]>} {
  // CHECK-NEXT: clean
    %0 = llvm.call_intrinsic "llvm.x86.bmi.pdep.32"(%a, %a) : (i32, i32) -> i32
    llvm.return %0 : i32
  }
}

// -----
module attributes {llvm.target = #llvm.target<triple = "x86_64-unknown-linux-gnu", chip = "haswell">} {
  llvm.func @from_the_module(%a: i32) -> i32 {
    %0 = llvm.call_intrinsic "llvm.x86.bmi.pdep.32"(%a, %a) : (i32, i32) -> i32
    llvm.return %0 : i32
  }
}

// -----
llvm.func @no_target(%a: i32) -> i32 {
  %0 = llvm.call_intrinsic "llvm.x86.bmi.pdep.32"(%a, %a) : (i32, i32) -> i32
  llvm.return %0 : i32
}
// CHECK: {{^}}end
