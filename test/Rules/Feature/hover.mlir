// RUN: %hover %s | FileCheck %s

#features = #llvm.target_features<["+avx2", "+‸ssse3"]>
llvm.func @f() attributes {target_features = #features, target_cpu = "‸core2"}

// -----
module attributes {llvm.target = #llvm.target<triple = "riscv64", chip = "‸rocket-rv64", features = <["+‸d"]>>} {
  llvm.func @f() attributes {passthrough = [["target-features", "+m,-‸zbkb,+‸nothing"]]}
}

// CHECK: hover «+ssse3»
// CHECK-NEXT: `ssse3`, a feature of X86: Enable SSSE3 instructions.
// CHECK: It implies `sse`, `sse2`, `sse3`.
// CHECK: hover «core2»
// CHECK-NEXT: `core2`, a CPU of X86.
// CHECK: It has `64bit`, {{.*}}`ssse3`
// CHECK: hover «rocket-rv64»
// CHECK-NEXT: `rocket-rv64`, a CPU of RISCV.
// CHECK: hover «+d»
// CHECK: It implies `f`, `zicsr`.
// CHECK: hover «-zbkb»
// CHECK: Turning it off also turns off `zk`, `zkn`, `zks`.
// CHECK: no hover
