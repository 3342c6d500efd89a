// RUN: %findings %s | %exactly %s

module attributes {llvm.target_triple = "aarch64-unknown-linux-gnu"} {
  llvm.func @f(%a: i64) {
    %0 = llvm.inline_asm has_side_effects "add $0, $1, #1", "=r,r,~{cc},~{lr},~{v8},~{za}" %a : (i64) -> i64
    %1 = llvm.inline_asm has_side_effects "add $0, $1, #4097", "=r,r" %a : (i64) -> i64
    // CHECK: [[@LINE-1]]: error asm-backend «#4097»: the assembler refuses 'add x0, x0, #4097': expected compatible register, symbol or integer in range [0, 4095]
    llvm.inline_asm has_side_effects "", "~{xmm100}" : () -> ()
    // CHECK: [[@LINE-1]]: warning asm-clobber-unknown «xmm100»: aarch64-unknown-linux-gnu has no register 'xmm100', so LLVM ignores this clobber
    llvm.return
  }
}

// -----
module attributes {llvm.target_triple = "riscv64-unknown-linux-gnu"} {
  llvm.func @f(%a: i64) {
    %0 = llvm.inline_asm has_side_effects "addi $0, $1, 1", "=r,r,~{x5},~{t1},~{f10},~{v1},~{vl}" %a : (i64) -> i64
    %1 = llvm.inline_asm has_side_effects "addi $0, $1, 4096", "=r,r" %a : (i64) -> i64
    // CHECK: [[@LINE-1]]: error asm-backend «4096»: the assembler refuses 'addi a0, a0, 4096': operand must be a symbol with %lo/%pcrel_lo/%tprel_lo specifier or an integer in the range [-2048, 2047]
    llvm.return
  }
}

// -----
module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
  llvm.func @f(%a: f32) {
    %0 = llvm.inline_asm has_side_effects "ex2.approx.f32 $0, $1;", "=f,f,~{memory}" %a : (f32) -> f32
    %1 = llvm.inline_asm has_side_effects "ex2.approx.f32 $0, $1;", "=f,w" %a : (f32) -> f32
    // CHECK: [[@LINE-1]]: error asm-backend «w»: the backend for nvptx64-nvidia-cuda refuses this asm: unknown asm constraint 'w'
    llvm.return
  }
}

// -----
module attributes {llvm.target_triple = "amdgcn-amd-amdhsa"} {
  llvm.func @f(%a: i32 {llvm.inreg}) attributes {target_cpu = "gfx90a"} {
    %0 = llvm.inline_asm has_side_effects "s_mov_b32 $0, $1", "=s,s,~{vcc},~{scc},~{v3}" %a : (i32) -> i32
    %1 = llvm.inline_asm has_side_effects "v_mov_b32 $0, $1", "=v,v" %a : (i32) -> i32
    %2 = llvm.inline_asm has_side_effects "v_mvo_b32 $0, $1", "=v,v" %a : (i32) -> i32
    // CHECK: [[@LINE-1]]: error asm-backend «v_mvo_b32»: the assembler refuses 'v_mvo_b32 v0, v0': invalid instruction, did you mean: v_mov_b32?
    llvm.return
  }
  llvm.func @without_a_cpu() {
    llvm.inline_asm has_side_effects "s_nop 0", "" : () -> ()
    llvm.return
  }
}

// -----
gpu.module @device [#nvvm.target<chip = "sm_80">] {
  llvm.func @f(%a: f32) {
    %0 = llvm.inline_asm has_side_effects "mov.f32 $0, $1;", "=w,f" %a : (f32) -> f32
    // CHECK: [[@LINE-1]]: error asm-backend «=w»: the backend for nvptx64-nvidia-cuda refuses this asm: couldn't allocate output register for constraint 'w'
    llvm.return
  }
}
// CHECK: {{^}}end
