// RUN: %findings %s | %exactly %s

module attributes {llvm.target_triple = "aarch64-linux-gnu"} {
  llvm.func @f(%p: !llvm.ptr, %a: i32) {
    llvm.inline_asm has_side_effects "nop", "~{x30}" : () -> ()
    // CHECK: [[@LINE-1]]: warning asm-clobber-unknown «x30»
    // CHECK-NEXT: fix: Change to 'lr'
    llvm.return
  }
}

// -----

module attributes {llvm.target_triple = "aarch64-linux-gnu"} {
  llvm.func @f(%p: !llvm.ptr, %a: i32) {
    llvm.inline_asm has_side_effects "nop", "~{x29}" : () -> ()
    // CHECK: [[@LINE-1]]: warning asm-clobber-unknown «x29»
    // CHECK-NEXT: fix: Change to 'fp'
    llvm.return
  }
}

// -----

module attributes {llvm.target_triple = "aarch64-linux-gnu"} {
  llvm.func @f(%p: !llvm.ptr, %a: i32) {
    llvm.inline_asm has_side_effects "nop", "~{Memory}" : () -> ()
    // CHECK: [[@LINE-1]]: warning asm-clobber-unknown «Memory»
    // CHECK-NEXT: fix: Change to 'memory'
    llvm.return
  }
}

// -----

module attributes {llvm.target_triple = "armv7-linux-gnueabihf"} {
  llvm.func @f(%p: !llvm.ptr, %a: i32) {
    llvm.inline_asm has_side_effects "nop", "~{r14}" : () -> ()
    // CHECK: [[@LINE-1]]: warning asm-clobber-unknown «r14»
    // CHECK-NEXT: fix: Change to 'lr'
    llvm.return
  }
}

// -----

module attributes {llvm.target_triple = "armv7-linux-gnueabihf"} {
  llvm.func @f(%p: !llvm.ptr, %a: i32) {
    llvm.inline_asm has_side_effects "nop", "~{r13}" : () -> ()
    // CHECK: [[@LINE-1]]: warning asm-clobber-unknown «r13»
    // CHECK-NEXT: fix: Change to 'sp'
    llvm.return
  }
}

// -----

module attributes {llvm.target_triple = "armv7-linux-gnueabihf"} {
  llvm.func @f(%p: !llvm.ptr, %a: i32) {
    llvm.inline_asm has_side_effects "nop", "~{ip}" : () -> ()
    // CHECK: [[@LINE-1]]: warning asm-clobber-unknown «ip»
    // CHECK-NEXT: fix: Change to 'r12'
    llvm.return
  }
}

// -----

module attributes {llvm.target_triple = "armv7-linux-gnueabihf"} {
  llvm.func @f(%p: !llvm.ptr, %a: i32) {
    llvm.inline_asm has_side_effects "nop", "~{fp}" : () -> ()
    // CHECK: [[@LINE-1]]: warning asm-clobber-unknown «fp»
    // CHECK-NEXT: fix: Change to 'r11'
    llvm.return
  }
}

// -----

module attributes {llvm.target_triple = "x86_64-linux-gnu"} {
  llvm.func @f(%p: !llvm.ptr, %a: i32) {
    %0 = llvm.inline_asm has_side_effects "lock xaddz $0, ($1)", "=r,r,0,~{memory}" %p, %a : (!llvm.ptr, i32) -> i32
    // CHECK: [[@LINE-1]]: error asm-backend «xaddz»
    // CHECK-NEXT: fix: Change to 'xadd
    llvm.return
  }
}

// -----

module attributes {llvm.target_triple = "aarch64-linux-gnu"} {
  llvm.func @f(%p: !llvm.ptr, %a: i32) {
    %0 = llvm.inline_asm has_side_effects "addd ${0:w}, ${1:w}, #1", "=r,r" %a : (i32) -> i32
    // CHECK: [[@LINE-1]]: error asm-backend «addd»
    // CHECK-NEXT: fix: Change to 'add'
    llvm.return
  }
}

// -----

module attributes {llvm.target_triple = "x86_64-linux-gnu"} {
  llvm.func @f(%p: !llvm.ptr, %a: i32) {
    %0 = llvm.inline_asm "testl $1, $1", "=@ccz,r" %a : (i32) -> i32
    // CHECK: [[@LINE-1]]: error asm-constraint-syntax «=@ccz»
    // CHECK-NEXT: fix: Change to '={@ccz}'
    llvm.return
  }
}

// -----

module attributes {llvm.target_triple = "x86_64-linux-gnu"} {
  llvm.func @f(%p: !llvm.ptr, %a: i32) {
    llvm.inline_asm has_side_effects asm_dialect = intel "jmp $+2", "" : () -> ()
    // CHECK: [[@LINE-1]]: error asm-operand-ref «$»: {{.*}} in Intel syntax
    // CHECK-NOT: fix:
    llvm.return
  }
}

// -----

module attributes {llvm.target_triple = "aarch64-linux-gnu"} {
  llvm.func @f() attributes {target_features = #llvm.target_features<["+sev2"]>}
  // CHECK: [[@LINE-1]]: warning feature-unknown «+sev2»
  // CHECK-NEXT: fix: Change to '{{.?}}sve2'
}

// -----

module attributes {llvm.target_triple = "aarch64-linux-gnu"} {
  llvm.func @f() attributes {target_features = #llvm.target_features<["+fp16"]>}
  // CHECK: [[@LINE-1]]: warning feature-unknown «+fp16»
  // CHECK-NEXT: fix: Change to '{{.?}}fullfp16'
}

// -----

module attributes {llvm.target_triple = "aarch64-linux-gnu"} {
  llvm.func @f() attributes {target_features = #llvm.target_features<["+simd"]>}
  // CHECK: [[@LINE-1]]: warning feature-unknown «+simd»
  // CHECK-NEXT: fix: Change to '{{.?}}neon'
}

// -----

module attributes {llvm.target_triple = "aarch64-linux-gnu"} {
  llvm.func @f() attributes {target_features = #llvm.target_features<["+avx2"]>}
  // CHECK: [[@LINE-1]]: warning feature-unknown «+avx2»
  // CHECK-NEXT: fix: Remove
}

// -----

module attributes {llvm.target_triple = "amdgcn-amd-amdhsa"} {
  // The backend drops a function with this feature on gfx1250, which is no remedy.
  llvm.func @f(%x: f32) -> f32 attributes {target_cpu = "gfx942", target_features = #llvm.target_features<["+wavefrontsize64"]>} {
    %0 = llvm.intr.tan(%x) : (f32) -> f32
    // CHECK: [[@LINE-1]]: error backend-unsupported «llvm.intr.tan»
    llvm.return %0 : f32
  }
}

// -----

llvm.func @f() {
  llvm.inline_asm "", "" : () -> () // mlir-llvm-lsp: ignore asm-dead: it marks a place
  llvm.return // mlir-llvm-lsp: ignore asm-daed
  // CHECK: [[@LINE-1]]: warning ignore-unknown «asm-daed»
  // CHECK-NEXT: fix: Change to 'asm-dead'
}
