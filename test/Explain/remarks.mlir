// RUN: mlir-llvm-lsp explain %s | FileCheck %s --implicit-check-not=vectorized --implicit-check-not=source: --implicit-check-not=hoisting
// RUN: mlir-llvm-lsp explain --pass=licm %s | FileCheck %s --check-prefix=HOIST
// RUN: mlir-llvm-lsp explain --pass='gvn|inline' --function=caller %s | FileCheck %s --check-prefix=CHOSEN
// RUN: not mlir-llvm-lsp explain --pass='(' %s 2>&1 | FileCheck %s --check-prefix=WRONG
// RUN: mlir-llvm-lsp explain --pass=. --format=json %root/test/Inputs/debug-info.mlir | FileCheck %s --check-prefix=JSON

// WRONG: --pass is not a regular expression
// JSON: "message": "0 stack bytes in function 'mix'",
// JSON: "name": "mix",
// JSON-NEXT: "registers": {{[1-9]}},
// JSON-NEXT: "spills": 0,
// JSON: "occupancy": null,

module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.func @opaque(i32) -> i32

  func.func @clear(%m: memref<1024xi32>, %v: i32) {
    // CHECK: :[[@LINE+1]]:5: passed: vectorized loop (vectorization width: 4
    affine.for %i = 0 to 1024 {
      %w = arith.index_cast %i : index to i32
      %x = arith.xori %v, %w : i32
      affine.store %x, %m[%i] : memref<1024xi32>
    }
    return
  }

  llvm.func @calls(%n: i32, %k: i32) {
    %zero = llvm.mlir.constant(0 : i32) : i32
    %one = llvm.mlir.constant(1 : i32) : i32
    // CHECK: :[[@LINE+2]]:5: missed: loop not vectorized: call instruction cannot be vectorized
    // CHECK: :[[@LINE+5]]:5: note: because of this
    llvm.br ^loop(%zero : i32)
  ^loop(%i: i32):
    // HOIST: :[[@LINE+1]]:5: passed: hoisting mul [licm]
    %square = llvm.mul %k, %k : i32
    %r = llvm.call @opaque(%square) : (i32) -> i32
    %next = llvm.add %i, %one : i32
    %more = llvm.icmp "slt" %next, %n : i32
    llvm.cond_br %more, ^loop(%next : i32), ^done
  ^done:
    llvm.return
  }

  llvm.func internal @twice(%x: i32) -> i32 {
    %0 = llvm.add %x, %x : i32
    llvm.return %0 : i32
  }

  // CHECK: :[[@LINE+1]]:3: missed: 1 spill and 1 reload in this function [regalloc]
  llvm.func @caller(%x: i32, %f: f64) -> f64 {
    // CHECK: :[[@LINE+2]]:5: passed: 'twice' inlined into 'caller'
    // CHOSEN: passed: 'twice' inlined
    %0 = llvm.call @twice(%x) : (i32) -> i32
    // CHOSEN: :[[@LINE+1]]:5: missed: {{.*}} definition is unavailable
    %1 = llvm.call @opaque(%0) : (i32) -> i32
    llvm.return %f : f64
  }
}
// CHECK: @caller: {{[0-9]}} registers, 1 spill, 8 bytes of stack
