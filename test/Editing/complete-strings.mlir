// RUN: %python -m editing complete %s | FileCheck %s

#features = #llvm.target_features<["+sse2", "-av‸"]>
// CHECK-LABEL: at #features
// CHECK-NEXT:  replaces «-av»
// CHECK-NOT:   neon
// CHECK:       «-avx2» X86 Enable AVX2 instructions
// CHECK-NOT:   neon

module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.func @"größe"() attributes {target_features = #features, target_cpu = "‸", section = "%‸"}
  // CHECK-LABEL: at llvm.func
  // CHECK-NOT:   cortex
  // CHECK:       «znver4» X86
  // CHECK-LABEL: at llvm.func
  // CHECK-NEXT:  replaces nothing

  llvm.func @strings() attributes {passthrough = ["no‸", ["target-features", "+sse2,+b‸"]]}
  // CHECK-LABEL: at llvm.func
  // CHECK-NOT:   «nonnull»
  // CHECK:       «noinline»
  // CHECK:       «target-cpu»
  // CHECK-LABEL: at llvm.func
  // CHECK-NEXT:  replaces «+b»
  // CHECK:       «+bmi2»

  llvm.func @broken(%a: i32) {
    llvm.inline_asm "nop %‸", "=&‸,r,~{‸" %a
    // CHECK-LABEL: at llvm.inline_asm
    // CHECK-NEXT:  replaces nothing
    // CHECK-LABEL: at llvm.inline_asm
    // CHECK-NEXT:  replaces «=&»
    // CHECK-NEXT:  «=&r» output: a general register
    // CHECK-NOT:   constant
    // CHECK:       «=&x» output: an SSE or AVX register
    // CHECK-LABEL: at llvm.inline_asm
    // CHECK-NEXT:  replaces «~{»
    // CHECK-NEXT:  «~{memory}» clobbers memory
    // CHECK:       «~{rax}»
    // CHECK:       «~{xmm0}»
    llvm.call_intrinsic "llvm.x86.sse2.pau‸
    // CHECK-LABEL: at llvm.call_intrinsic
    // CHECK-NEXT:  replaces «llvm.x86.sse2.pau»
    // CHECK-NEXT:  «llvm.x86.sse2.pause» void ()
    llvm.call_intrinsic "crc32‸"
    // CHECK-LABEL: at llvm.call_intrinsic
    // CHECK-NOT:   aarch64
    // CHECK:       «llvm.x86.sse42.crc32.32.8»
    // CHECK-NOT:   aarch64
}

// -----

module attributes {llvm.target_triple = "aa‸", llvm.target = #llvm.target<triple = "riscv64-unknown-li‸", chip = "‸">} {
  // CHECK-LABEL: at module
  // CHECK:       «aarch64-unknown-linux-gnu» triple
  // CHECK:       «aarch64_be» architecture
  // CHECK-LABEL: at module
  // CHECK:       «riscv64-unknown-linux» system
  // CHECK-LABEL: at module
  // CHECK-NOT:   X86
  // CHECK:       «sifive-u74»
}

// -----

gpu.module @device [#nvvm.target<chip = "sm‸">] {
  // CHECK-LABEL: at gpu.module
  // CHECK:       «sm_90» NVPTX
}
