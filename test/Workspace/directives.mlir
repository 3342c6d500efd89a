// RUN: %findings %s | %exactly %s

llvm.func @matched(%x: i32) -> i64 {
  // CHECK: [[@LINE+2]]: hint verifier
  // expected-error @below {{mismatching result types}}
  llvm.return %x : i32
}
// CHECK: [[@LINE+1]]: hint verifier
llvm.func internal @above()
// expected-error-re @-1 {{external {{[a-z]+}} must have}}

llvm.func @stacked() {
  // CHECK: [[@LINE+3]]: hint verifier «@first»
  // expected-error @below {{'first' does not}}
  // expected-note @below {{in between}}
  llvm.call @first() : () -> ()
  // CHECK: [[@LINE+1]]: hint verifier «@second»
  llvm.call @second() : () -> ()
  // expected-note @above {{in between}}
  // expected-error @above {{'second' does not}}
  llvm.return
}

llvm.func @other_text(%x: i32) -> i64 {
  // CHECK: [[@LINE+1]]: error verifier
  llvm.return %x : i32 // expected-error {{something else}}
}
llvm.func @other_kind(%x: i32) -> i64 {
  // CHECK: [[@LINE+1]]: error verifier
  llvm.return %x : i32 // expected-warning {{mismatching}}
}

llvm.func @ignored(%x: i32) {
  %0 = "shop.op"(%x) : (i32) -> i32 // mlir-llvm-lsp: ignore not-translated
  // CHECK: [[@LINE+1]]: warning not-translated «"shop.op"»
  %1 = "shop.op"(%x) : (i32) -> i32
  // mlir-llvm-lsp: ignore asm-dead, not-translated
  %2 = "shop.op"(%x) : (i32) -> i32
  // CHECK: [[@LINE+1]]: warning not-translated «"shop.op"»
  %3 = "shop.op"(%x) : (i32) -> i32 // mlir-llvm-lsp: ignore asm-dead
  llvm.return
}
// CHECK: end
