// One fault for each family of rules that runs inside a compiler.
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  // CHECK: faults.mlir:[[@LINE+1]]:3: error: 'llvm.align' is 3, {{.*}} [param-attr-value]
  llvm.func @align(!llvm.ptr {llvm.align = 3})
  // CHECK: faults.mlir:[[@LINE+3]]:3: warning: 'skylak' {{.*}} [target-unknown]
  // CHECK: faults.mlir:[[@LINE+2]]:3: warning: 'avx22' {{.*}} [feature-unknown]
  // CHECK: faults.mlir:[[@LINE+1]]:3: warning: '-avx' undoes {{.*}} [feature-conflict]
  llvm.func @names() attributes {target_cpu = "skylak", target_features = #llvm.target_features<["+avx22", "+avx", "-avx"]>}
  // CHECK: faults.mlir:[[@LINE+1]]:3: error: {{.*}} [feature-syntax]
  llvm.func @sign() attributes {passthrough = [["target-features", "avx2"]]}
  llvm.func @f(%p: !llvm.ptr {llvm.readonly}, %m: vector<4xi1>, %n: i32) {
    // CHECK: faults.mlir:[[@LINE+1]]:5: error: {{.*}} [asm-elementtype]
    llvm.inline_asm has_side_effects "nop", "*m" %p : (!llvm.ptr) -> ()
    // CHECK: faults.mlir:[[@LINE+1]]:10: error: {{.*}} [masked-alignment]
    %v = llvm.intr.masked.load %p, %m {alignment = 3 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
    // CHECK: faults.mlir:[[@LINE+1]]:10: error: 'index' has no counterpart {{.*}} [translation]
    %s = llvm.alloca %n x index : (i32) -> !llvm.ptr
    // CHECK: faults.mlir:[[@LINE+3]]:5: warning: the call to @clear writes through %arg0, {{.*}} [readonly-written]
    // CHECK: faults.mlir:[[@LINE-8]]:3: note: %arg0 is marked 'llvm.readonly' here
    // CHECK: faults.mlir:[[@LINE+5]]:5: note: @clear writes through it here
    llvm.call @clear(%p, %n) : (!llvm.ptr, i32) -> ()
    llvm.return
  }
  llvm.func @clear(%p: !llvm.ptr, %n: i32) {
    llvm.store %n, %p : i32, !llvm.ptr
    llvm.return
  }
}
