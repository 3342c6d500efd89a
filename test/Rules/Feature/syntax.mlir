// RUN: %findings %s | %exactly %s

llvm.func @no_sign() attributes {target_features = #llvm.target_features<["+sse2", "avx2"]>}
// CHECK: [[@LINE-1]]: error feature-syntax «avx2»: MLIR refuses a feature that does not start with '+' or '-'
// CHECK-NEXT: fix: Change to "+avx2"
// CHECK-NEXT: + llvm.func @no_sign() attributes {target_features = #llvm.target_features<["+sse2", "+avx2"]>}
// CHECK-NEXT: clean

// -----
#features = #llvm.target_features<["+avx2, fma"]>
// CHECK: [[@LINE-1]]: error feature-syntax «+avx2, fma»: MLIR refuses a comma here: each feature needs a string of its own
// CHECK-NEXT: fix: Split into one string for each feature
// CHECK-NEXT: + #features = #llvm.target_features<["+avx2", "+fma"]>
// CHECK-NEXT: clean
llvm.func @several() attributes {target_features = #features}
llvm.func @same_alias() attributes {target_features = #features}

// -----
llvm.func @empty() attributes {target_features = #llvm.target_features<["", "+avx2"]>}
// CHECK: [[@LINE-1]]: error feature-syntax «""»: this feature has no name
// CHECK-NEXT: fix: Remove it
// CHECK-NEXT: + llvm.func @empty() attributes {target_features = #llvm.target_features<["+avx2"]>}
// CHECK-NEXT: clean

// -----
module attributes {llvm.target = #llvm.target<triple = "x86_64", chip = "skylake", features = <["avx2"]>>} {
// CHECK: [[@LINE-1]]: error feature-syntax «avx2»: MLIR refuses a feature that does not start with '+' or '-'
// CHECK-NEXT: fix: Change to "+avx2"
// CHECK-NEXT: + module attributes {llvm.target = #llvm.target<triple = "x86_64", chip = "skylake", features = <["+avx2"]>>} {
// CHECK-NEXT: clean
  llvm.func @inside()
}

// -----
llvm.func @in_passthrough() attributes {passthrough = [["target-features", "+sse2,avx2"]]}
// CHECK: [[@LINE-1]]: error feature-syntax «avx2»: LLVM refuses a feature that does not start with '+' or '-'
// CHECK-NEXT: fix: Change to '+avx2'
// CHECK-NEXT: + llvm.func @in_passthrough() attributes {passthrough = {{\[\[}}"target-features", "+sse2,+avx2"]]}
// CHECK-NEXT: clean

// -----
llvm.func @empty_in_passthrough() attributes {passthrough = [["target-features", "+sse2,"]]}
// CHECK: [[@LINE-1]]: error feature-syntax «,»: this feature has no name
// CHECK-NEXT: fix: Remove it
// CHECK-NEXT: + llvm.func @empty_in_passthrough() attributes {passthrough = {{\[\[}}"target-features", "+sse2"]]}
// CHECK-NEXT: clean
llvm.func @its_caller() {
  llvm.call @empty_in_passthrough() : () -> ()
  llvm.return
}

// -----
// Accepted: #llvm.target_features<["in a comment"]>
llvm.func @a() attributes {target_features = #llvm.target_features<[]>}
// CHECK: [[@LINE+1]]: {{.*}}unknown-dialect
llvm.func @b() attributes {passthrough = [["target-features", ""]], x = #mine.features<["a"]>}
// CHECK: {{^}}end
