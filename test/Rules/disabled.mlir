// REQUIRES: ptxas
// A rule whose codes are all disabled does not run. That shows here, since a rule that runs keeps this fault from ptxas.
// RUN: %findings %s --ptxas=ptxas --disable=asm-memory-undeclared | %exactly %s --check-prefix=RUNS
// RUN: %findings %s --ptxas=ptxas --disable=asm-operand-type | %exactly %s --check-prefix=HIDDEN
// RUN: %findings %s --ptxas=ptxas --disable=asm-operand-type,asm-memory-undeclared,asm-early-clobber,asm-input-written,asm-output-unset \
// RUN:   | %exactly %s --check-prefix=SKIPPED

module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
  llvm.func @f(%flag: i32) attributes {target_cpu = "sm_80"} {
    llvm.inline_asm has_side_effects "@$0 membar.cta;", "r" %flag : (i32) -> ()
    // RUNS: [[@LINE-1]]: {{.*}} asm-operand-type
    // HIDDEN: end
    // SKIPPED: [[@LINE-3]]: error asm-backend {{.*}} ptxas:
    llvm.return
  }
}
