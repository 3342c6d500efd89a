// RUN: mlir-llvm-lsp translate --cpu=znver4 %s 2>&1 | FileCheck %s --check-prefix=OWN
// RUN: mlir-llvm-lsp translate --cpu=znver4 --force-target %s 2>&1 | FileCheck %s --check-prefix=CPU --implicit-check-not=note
// RUN: mlir-llvm-lsp translate --triple=aarch64-linux-gnu --force-target %s 2>&1 | FileCheck %s --check-prefix=TRIPLE --implicit-check-not=sse --implicit-check-not=warning
// RUN: mlir-llvm-lsp translate --triple=aarch64-linux-gnu --force-target --emit=asm %s | FileCheck %s --check-prefix=ASM
// RUN: mlir-llvm-lsp translate --emit=asm --relocation-model=static %s | FileCheck %s --check-prefix=STATIC
// RUN: mlir-llvm-lsp translate --emit=asm --relocation-model=pic %s | llvm-mc -triple=x86_64-linux -filetype=obj -o %t.o
// RUN: ld.lld -shared %t.o -o %t.so
// RUN: not mlir-llvm-lsp translate --relocation-model=ropi %s

// OWN: note: --cpu is ignored, since the code's own 'x86-64' wins; --force-target replaces that
// CPU: target triple = "x86_64-unknown-linux-gnu"
// CPU: attributes #0 = { "target-cpu"="znver4" }
// TRIPLE: target datalayout = "{{.*}}n32:64-S128
// TRIPLE: target triple = "aarch64-unknown-linux-gnu"
// ASM: adrp x0
// STATIC: movabsq $g, %rax

module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu", llvm.data_layout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"} {
  llvm.module_flags [#llvm.mlir.module_flag<max, "PIE Level", 2 : i32>]
  llvm.mlir.global @g(1 : i32) {dso_local} : i32
  llvm.func @f() -> !llvm.ptr attributes {target_cpu = "x86-64", target_features = #llvm.target_features<["+sse2"]>} {
    %0 = llvm.mlir.addressof @g : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
}
