// RUN: %hover %s | FileCheck %s

!pair = !llvm.struct<(i8, i64)>
#strict = #llvm.fastmath<nnan>
module attributes {llvm.data_layout = "e-p:32:32-i64:64"} {
  llvm.func @"größe"(%p: !llvm.p‸tr, %s: !pa‸ir, %n: !llvm.array<3 x str‸uct<(!pair, i8)>>,
                     %v: vector<[4]xf32>, %w: vector<3x‸f32>, %f: f32) {
    // CHECK:      hover «!llvm.ptr»
    // CHECK:      Size 4 bytes, alignment 4, under the module's data layout.
    // CHECK:      hover «!pair»
    // CHECK:      { i8, i64 }
    // CHECK:      Size 16 bytes, alignment 8,
    // CHECK:      | 1&emsp; | `i64`&emsp; | 8 |
    // CHECK:      hover «struct<(!pair, i8)>»
    // CHECK:      Size 24 bytes, alignment 8,
    // CHECK:      hover «vector<3xf32>»
    // CHECK:      Size 16 bytes, alignment 16,
    %0 = llvm.fadd %v, %v {fastmathFlags = #str‸ict} : vec‸tor<[4]xf32>
    // CHECK:      hover «#strict»
    // CHECK:      #llvm.fastmath<nnan>
    // CHECK:      hover «vector<[4]xf32>»
    // CHECK:      Size vscale × 16 bytes
    %1 = llvm.lo‸ad %p : !llvm.ptr -> i32
    // CHECK:      hover «llvm.load»
    // CHECK:      load i32, ptr
    // CHECK:      The `load` operation is used to read from memory.
    llvm.return
  }
  llvm.func @broken() {
    %0 = llvm.add
  }
}

// -----

module attributes {llvm.target_triple = "i386-unknown-linux-gnu"} {
  llvm.func @f(f6‸4)
  // CHECK:      hover «f64»
  // CHECK:      Size 8 bytes, alignment 4, under the data layout of `i386-unknown-linux-gnu`.
}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<i64 = dense<128> : vector<2xi64>>} {
  llvm.func @f(i6‸4)
  // CHECK:      hover «i64»
  // CHECK:      Size 16 bytes, alignment 16, under the module's data layout.
}

// -----

func.func @f(%a: i3‸2) {
  // CHECK:      hover «i32»
  // CHECK:      Size 4 bytes, alignment 4, under LLVM's default data layout.
  %0 = arith.ad‸di %a, %a : i32
  // CHECK:      hover «arith.addi»
  // CHECK:      `arith.addi`: integer addition operation
  return
}
