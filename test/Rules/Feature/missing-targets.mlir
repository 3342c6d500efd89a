// RUN: %findings %s | %exactly %s

module attributes {llvm.target_triple = "aarch64-unknown-linux-gnu"} {
  llvm.func @asm(%a: i32) -> i32 attributes {passthrough = [["target-features", "+neon"]]} {
    %0 = llvm.inline_asm "nop\0Acrc32w ${0:w}, ${1:w}, ${1:w}", "=r,r" %a : (i32) -> i32
    // CHECK: [[@LINE-1]]: warning feature-missing «crc32w»: this asm needs '+crc'; LLVM's backend fails on it unless the function or the compiler's options give that
    // CHECK-NEXT: fix: Give the function '+crc'
    // CHECK-NEXT: + llvm.func @asm(%a: i32) -> i32 attributes {passthrough = {{\[\[}}"target-features", "+neon,+crc"]]} {
    // CHECK-NEXT: clean
    llvm.return %0 : i32
  }
}

// -----
module attributes {llvm.target_triple = "aarch64-unknown-linux-gnu"} {
  llvm.func @scalable(%p: !llvm.ptr) {
    %0 = llvm.load %p : !llvm.ptr -> vector<[4]xi32>
    // CHECK: [[@LINE-1]]: warning feature-missing «llvm.load»: 'llvm.load' on vector<[4]xi32> needs '+sve'; LLVM's backend fails on it unless the function or the compiler's options give that
    // CHECK-NEXT: fix: Give the function '+sve'
    // CHECK-NEXT: + llvm.func @scalable(%p: !llvm.ptr) attributes {target_features = #llvm.target_features<["+sve"]>} {
    // CHECK-NEXT: clean
    %1 = llvm.sitofp %0 : vector<[4]xi32> to vector<[4]xf32>
    llvm.store %1, %p : vector<[4]xf32>, !llvm.ptr
    llvm.return
  }
  llvm.func @streaming(%p: !llvm.ptr) attributes {arm_streaming, target_features = #llvm.target_features<["+sme"]>} {
    %0 = llvm.load %p : !llvm.ptr -> vector<[4]xi32>
    llvm.return
  }
}

// -----
module attributes {llvm.target_triple = "aarch64-unknown-linux-gnu"} {
  llvm.func internal @wide() attributes {always_inline, target_features = #llvm.target_features<["+sve", "+sve2"]>} {
    llvm.return
  }
  llvm.func @caller() attributes {target_features = #llvm.target_features<["+neon"]>} {
    llvm.call @wide() : () -> ()
    // CHECK: [[@LINE-1]]: warning feature-missing «@wide»: '@wide', which is always inlined, needs '+sve2'; the caller lacks that, so LLVM's backend fails if the inlined code has an instruction that depends on it
    // CHECK-NEXT: note {{[0-9]+}} «llvm.func»: the callee
    // CHECK-NEXT: fix: Give the function '+sve2'
    // CHECK-NEXT: + llvm.func @caller() attributes {target_features = #llvm.target_features<["+neon", "+sve2"]>} {
    // CHECK-NEXT: clean
    llvm.return
  }
  llvm.func @has_it_from_its_cpu() attributes {target_cpu = "neoverse-v2"} {
    llvm.call @wide() : () -> ()
    llvm.return
  }
}

// -----
module attributes {llvm.target_triple = "riscv64-unknown-linux-gnu"} {
  "llvm.func"() <{sym_name = "generic", function_type = !llvm.func<i64 (i64)>}> ({
  ^entry(%a: i64):
    %0 = "llvm.inline_asm"(%a) <{asm_string = "andn $0, $1, $1", constraints = "=r,r"}> : (i64) -> i64
    // CHECK: [[@LINE-1]]: warning feature-missing «andn»: this asm needs '+zbb'; LLVM's backend fails on it unless the function or the compiler's options give that
    // CHECK-NEXT: fix: Give the function '+zbb'
    // CHECK-NEXT: + "llvm.func"() <{sym_name = "generic", function_type = !llvm.func<i64 (i64)>, target_features = #llvm.target_features<["+zbb"]>}> ({
    // CHECK-NEXT: clean
    "llvm.return"(%0) : (i64) -> ()
  }) : () -> ()
}

// -----
module attributes {llvm.target_triple = "riscv64-unknown-linux-gnu"} {
  llvm.func @scalable(%v: vector<[2]xi64>) -> vector<[2]xi64> {
    %0 = llvm.add %v, %v : vector<[2]xi64>
    // CHECK: [[@LINE-1]]: warning feature-missing «llvm.add»: 'llvm.add' on vector<[2]xi64> needs '+zve64x'; LLVM's backend fails on it unless the function or the compiler's options give that
    // CHECK-NEXT: fix: Give the function '+zve64x'
    // CHECK-NEXT: + llvm.func @scalable(%v: vector<[2]xi64>) -> vector<[2]xi64> attributes {target_features = #llvm.target_features<["+zve64x"]>} {
    // CHECK-NEXT: clean
    llvm.return %0 : vector<[2]xi64>
  }
}

// -----
module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
  llvm.func @cpu(%x: i32) -> i32 attributes {target_cpu = "sm_70"} {
    %0 = llvm.call_intrinsic "llvm.nvvm.redux.sync.max"(%x, %x) : (i32, i32) -> i32
    // CHECK: [[@LINE-1]]: warning feature-missing «"llvm.nvvm.redux.sync.max"»: 'llvm.nvvm.redux.sync.max' needs the CPU 'sm_80', or a later one that has it; LLVM's backend fails on it unless the function or the compiler's options give that
    // CHECK-NEXT: fix: Give the function the CPU 'sm_80'
    // CHECK-NEXT: + llvm.func @cpu(%x: i32) -> i32 attributes {target_cpu = "sm_80"} {
    // CHECK-NEXT: clean
    llvm.return %0 : i32
  }
}

// -----
module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
  llvm.func @old_ptx(%x: i32) -> i32 attributes {target_cpu = "sm_70", target_features = #llvm.target_features<["+ptx60"]>} {
    %0 = nvvm.read.ptx.sreg.tid.x : i32
    %1 = nvvm.redux.sync add %0, %x : i32 -> i32
    // CHECK: [[@LINE-1]]: warning feature-missing «nvvm.redux.sync»: 'llvm.nvvm.redux.sync.add' needs the CPU 'sm_80' and '+ptx70', or a later one that has it; LLVM's backend fails on it unless the function or the compiler's options give that
    // CHECK-NEXT: fix: Give the function the CPU 'sm_80' and '+ptx70'
    // CHECK-NEXT: + llvm.func @old_ptx(%x: i32) -> i32 attributes {target_cpu = "sm_80", target_features = #llvm.target_features<["+ptx60", "+ptx70"]>} {
    // CHECK-NEXT: clean
    llvm.return %1 : i32
  }
}

// -----
module attributes {llvm.target_triple = "amdgcn-amd-amdhsa"} {
  llvm.func @asm() attributes {target_cpu = "gfx900"} {
    llvm.inline_asm has_side_effects "v_dot2_f32_f16 v0, v1, v2, v3", "~{v0}" : () -> ()
    // CHECK: [[@LINE-1]]: warning feature-missing «v_dot2_f32_f16»: this asm needs the CPU 'gfx906', or a later one that has it; LLVM's backend fails on it unless the function or the compiler's options give that
    // CHECK-NEXT: fix: Give the function the CPU 'gfx906'
    // CHECK-NEXT: + llvm.func @asm() attributes {target_cpu = "gfx906"} {
    // CHECK-NEXT: clean
    llvm.return
  }
}

// -----
module attributes {llvm.target_triple = "amdgcn-amd-amdhsa"} {
  llvm.func @dialect_op(%a: f32, %c: vector<4xf32>) -> vector<4xf32> attributes {target_cpu = "gfx900"} {
    %z = llvm.mlir.constant(0 : i32) : i32
    %id = rocdl.workitem.id.x : i32
    %0 = rocdl.mfma.f32.4x4x1f32 %a, %a, %c, %z, %z, %z : (f32, f32, vector<4xf32>, i32, i32, i32) -> vector<4xf32>
    // CHECK: [[@LINE-1]]: warning feature-missing «rocdl.mfma.f32.4x4x1f32»: 'llvm.amdgcn.mfma.f32.4x4x1f32' needs the CPU 'gfx908', or a later one that has it; LLVM's backend fails on it unless the function or the compiler's options give that
    // CHECK-NEXT: fix: Give the function the CPU 'gfx908'
    // CHECK-NEXT: + llvm.func @dialect_op(%a: f32, %c: vector<4xf32>) -> vector<4xf32> attributes {target_cpu = "gfx908"} {
    // CHECK-NEXT: clean
    llvm.return %0 : vector<4xf32>
  }
}
// CHECK: {{^}}end
