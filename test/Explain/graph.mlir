// RUN: mlir-llvm-lsp translate --emit=dot %s | FileCheck %s

// CHECK: digraph "a\"b" {
llvm.func @"a\"b"(%x: i32, %c: i1, %p: !llvm.ptr {llvm.readonly}) {
  // CHECK: b0 [label = "entry\l {{.*}}\l"]
  llvm.switch %x : i32, ^done [-1: ^outer, 7: ^done]
^outer:
  // CHECK-NEXT: b1 [label = "^outer (loop){{.*}} style = filled
  llvm.br ^inner
^inner:
  // CHECK-NEXT: b2 [label = "^inner (loop){{.*}}[readonly-written]\l", color = red
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.cond_br %c, ^inner, ^latch
^latch:
  // CHECK-NEXT: b3 [label = "^latch\l {{.*}} style = filled
  "shop.branch"()[^outer, ^done] : () -> ()
^done:
  // CHECK-NEXT: b4 [label = "^done\l llvm.return\l"]
  llvm.return
}
// CHECK-NEXT: b0 -> b4 [label = "default"]
// CHECK-NEXT: b0 -> b1 [label = "-1"]
// CHECK-NEXT: b0 -> b4 [label = "7"]
// CHECK-NEXT: b1 -> b2 [label = ""]
// CHECK-NEXT: b2 -> b2 [label = "true", style = dashed]
// CHECK-NEXT: b2 -> b3 [label = "false"]
// CHECK-NEXT: b3 -> b1 [label = "#0", style = dashed]
