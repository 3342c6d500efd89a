// RUN: %findings %s | %exactly %s

llvm.func @matched(%x: i32) -> i64 {
  // CHECK: [[@LINE+2]]: hint verifier
  // expected-error @below {{mismatching result types}}
  llvm.return %x : i32
}
// CHECK: [[@LINE+1]]: hint verifier
llvm.func internal @above()
// expected-error-re @-1 {{external {{[a-z]+}} must have}}

llvm.func @other_text(%x: i32) -> i64 {
  // CHECK: [[@LINE+1]]: error verifier
  llvm.return %x : i32 // expected-error {{something else}}
}
llvm.func @other_kind(%x: i32) -> i64 {
  // CHECK: [[@LINE+1]]: error verifier
  llvm.return %x : i32 // expected-warning {{mismatching}}
}

llvm.func @ignored(%x: i32) {
  %0 = arith.addi %x, %x : i32 // mlir-llvm-lsp: ignore not-translated
  // CHECK: [[@LINE+1]]: warning not-translated «arith.subi»
  %1 = arith.subi %x, %x : i32
  // mlir-llvm-lsp: ignore asm-dead, not-translated
  %2 = arith.muli %x, %x : i32
  // CHECK: [[@LINE+1]]: warning not-translated «arith.andi»
  %3 = arith.andi %x, %x : i32 // mlir-llvm-lsp: ignore asm-dead
  llvm.return
}
// CHECK: end
