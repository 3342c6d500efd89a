// RUN: %findings %s --disable=asm-unchecked | %exactly %s

llvm.func @custom() {
  llvm.inline_asm asm_dialect = att "mfence", "~{memory}" : () -> ()
  // CHECK: [[@LINE-1]]: warning asm-dead «llvm.inline_asm»: this asm has no result and no 'has_side_effects', so '--canonicalize' deletes it
  // CHECK-NEXT: fix: Add 'has_side_effects'
  // CHECK-NEXT: + llvm.inline_asm has_side_effects asm_dialect = att "mfence", "~{memory}" : () -> ()
  // CHECK-NEXT: clean
  llvm.return
}

// -----
llvm.func @generic() {
  %0 = "llvm.inline_asm"() <{asm_string = "mfence", constraints = ""}> : () -> !llvm.void
  // CHECK: [[@LINE-1]]: warning asm-dead «"llvm.inline_asm"»: this asm has no result and no 'has_side_effects', so '--canonicalize' deletes it
  // CHECK-NEXT: fix: Add 'has_side_effects'
  // CHECK-NEXT: + %0 = "llvm.inline_asm"() <{asm_string = "mfence", constraints = "", has_side_effects}> : () -> !llvm.void
  // CHECK-NEXT: clean
  llvm.return
}

// -----
llvm.func @accepted(%p: !llvm.ptr) {
  %0 = llvm.inline_asm "rdtsc", "={ax},~{dx}" : () -> i32
  // What the importer makes of a C statement whose only output is in memory.
  %1 = llvm.inline_asm operand_attrs = [{elementtype = i16}] "fnstcw $0", "=*m" %p : (!llvm.ptr) -> !llvm.void
  llvm.return
}
// CHECK: {{^}}end
