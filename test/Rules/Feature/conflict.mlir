// RUN: %findings %s | %exactly %s

llvm.func @direct() attributes {target_features = #llvm.target_features<["+avx2", "-avx2"]>}
// CHECK: [[@LINE-1]]: warning feature-conflict «-avx2»: '-avx2' undoes the earlier '+avx2'; LLVM applies them in order
// CHECK-NEXT: note {{[0-9]+}} «+avx2»: this feature ends up disabled, but the features that it implies stay enabled
// CHECK-NEXT: fix: Remove '-avx2'
// CHECK-NEXT: + llvm.func @direct() attributes {target_features = #llvm.target_features<["+avx2"]>}
// CHECK-NEXT: clean
// CHECK-NEXT: fix: Remove '+avx2'
// CHECK-NEXT: + llvm.func @direct() attributes {target_features = #llvm.target_features<["-avx2"]>}
// CHECK-NEXT: clean

// -----
llvm.func @needed() attributes {target_features = #llvm.target_features<["+avx2", "+fma", "-sse4.2"]>}
// CHECK: [[@LINE-1]]: warning feature-conflict «-sse4.2»: '-sse4.2' undoes the earlier '+avx2', since avx2 implies sse4.2; LLVM applies them in order
// CHECK-NEXT: note {{[0-9]+}} «+avx2»: this feature ends up disabled, but the features that it implies stay enabled
// CHECK-NEXT: note {{[0-9]+}} «+fma»: this feature ends up disabled, but the features that it implies stay enabled
// CHECK-NEXT: fix: Remove '-sse4.2'
// CHECK-NEXT: + llvm.func @needed() attributes {target_features = #llvm.target_features<["+avx2", "+fma"]>}
// CHECK-NEXT: clean

// -----
module attributes {llvm.target_triple = "aarch64"} {
  llvm.func @implied() attributes {passthrough = [["target-features", "-sve,+sve2"]]}
  // CHECK: [[@LINE-1]]: warning feature-conflict «+sve2»: '+sve2' undoes the earlier '-sve', since sve2 implies sve; LLVM applies them in order
  // CHECK-NEXT: note {{[0-9]+}} «-sve»: this feature ends up enabled, but the others that were disabled with it stay disabled
  // CHECK-NEXT: fix: Remove '+sve2'
  // CHECK-NEXT: + llvm.func @implied() attributes {passthrough = {{\[\[}}"target-features", "-sve"]]}
  // CHECK-NEXT: clean
  // CHECK-NEXT: fix: Remove '-sve'
  // CHECK-NEXT: + llvm.func @implied() attributes {passthrough = {{\[\[}}"target-features", "+sve2"]]}
  // CHECK-NEXT: clean
}

// -----
llvm.func @as_clang_does() attributes {target_features = #llvm.target_features<["+v8.1a", "-crc"]>}
llvm.func @accepted() attributes {target_cpu = "haswell", target_features = #llvm.target_features<["+avx", "-avx2", "+avx"]>}
// CHECK: {{^}}end
