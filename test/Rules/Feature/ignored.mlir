// RUN: %findings %s | %exactly %s

llvm.func @string() attributes {target_features = "+avx2,+fma"} {
// CHECK: [[@LINE-1]]: warning feature-ignored «"+avx2,+fma"»: MLIR silently drops a 'target_features' that is not a '#llvm.target_features<[...]>', so the function gets none of these
// CHECK-NEXT: fix: Make it a '#llvm.target_features'
// CHECK-NEXT: + llvm.func @string() attributes {target_features = #llvm.target_features<["+avx2", "+fma"]>} {
// CHECK-NEXT: clean
  llvm.return
}

// -----
#list = ["+avx2", "fma"]
// CHECK: [[@LINE-1]]: warning feature-ignored «["+avx2", "fma"]»: MLIR silently drops a 'target_features' that is not a '#llvm.target_features<[...]>', so the function gets none of these
// CHECK-NEXT: fix: Make it a '#llvm.target_features'
// CHECK-NEXT: + llvm.func @array_through_an_alias() attributes {target_features = #llvm.target_features<["+avx2", "+fma"]>}
// CHECK-NEXT: clean
llvm.func @array_through_an_alias() attributes {target_features = #list}

// -----
func.func private @dropped_by_lowering() attributes {target_features = 3}
// CHECK: [[@LINE-1]]: warning feature-ignored «3»: MLIR silently drops a 'target_features' that is not a '#llvm.target_features<[...]>', so the function gets none of these

// -----
llvm.func @accepted(%a: i32 {mine.target_features = "its own"}) {
  llvm.return {target_features = "its own"}
}
// CHECK: {{^}}end
