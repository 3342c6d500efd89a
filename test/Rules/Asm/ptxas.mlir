// REQUIRES: ptxas
// RUN: %findings %s --ptxas=ptxas | %exactly %s
// RUN: %findings %s | %exactly %s --check-prefix=WITHOUT
// RUN: %findings %s --ptxas=no-such-ptxas | %exactly %s --check-prefix=MISSING

// WITHOUT: end
// MISSING: {{[0-9]+}}: warning tool-failed «llvm.inline_asm»: the assembler 'no-such-ptxas' was not found

module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
  llvm.func @f(%p: !llvm.ptr<3>, %v: i32) attributes {target_cpu = "sm_80"} {
    llvm.inline_asm has_side_effects "membar.cta;\0A\09st.shared.b23 [$0], $1;", "r,r" %p, %v : (!llvm.ptr<3>, i32) -> ()
    // CHECK: [[@LINE-1]]: error asm-backend «.b23»: {{.*}} ptxas: Unknown modifier '.b23'
    llvm.inline_asm has_side_effects "wgmma.fence.sync.aligned;", "" : () -> ()
    // CHECK: [[@LINE-1]]: error asm-backend «{{.*}}»: {{.*}} ptxas: {{.*(wgmma|WGMMA)}}
    llvm.inline_asm has_side_effects "st.shared.b32 [$0], $1;", "r,r" %p, %v : (!llvm.ptr<3>, i32) -> ()
    // A symbol is known if another statement declares it, or if it is one of the module's.
    llvm.inline_asm has_side_effects ".reg .pred other; { .reg .pred inner; }", "" : () -> ()
    llvm.inline_asm has_side_effects "st.shared.b32 [counter], $0;", "r" %v : (i32) -> ()
    llvm.inline_asm has_side_effects "@inner membar.cta;", "" : () -> ()
    // CHECK: [[@LINE-1]]: error asm-backend «inner»: {{.*}} ptxas: Unknown symbol 'inner'
    %lane = llvm.inline_asm "mov.u32 $0, %lane_id;", "=r" : () -> i32
    // CHECK: [[@LINE-1]]: error asm-backend «%lane_id»: {{.*}} ptxas: Unknown symbol '%lane_id'
    llvm.inline_asm has_side_effects "@other st.shared.b32 [$0], $1;", "r,r" %p, %v : (!llvm.ptr<3>, i32) -> ()
    // A syntax error stops it, and a declaration could clash. Neither hides the others' faults, nor adds one.
    llvm.inline_asm has_side_effects "mov.b32 $0 ,, 1;", "r" %v : (i32) -> ()
    // CHECK: [[@LINE-1]]: error asm-backend «{{.*}}»: {{.*}} ptxas: Parsing error
    llvm.inline_asm has_side_effects ".reg .b32 own; mov.b32 own, $0;", "r" %v : (i32) -> ()
    llvm.inline_asm has_side_effects ".reg .b32 own; not.b32 own, $0;", "r" %v : (i32) -> ()
    llvm.inline_asm has_side_effects ".reg .b32 own; not.b23 own, $0;", "r" %v : (i32) -> ()
    // CHECK: [[@LINE-1]]: error asm-backend «.b23»: {{.*}} ptxas: Unknown modifier '.b23'
    llvm.return
  }
  llvm.mlir.global internal @counter() {addr_space = 3 : i32} : i32
  // Silent: neither half is PTX, but together they are.
  llvm.func @halves(%v: i32) attributes {target_cpu = "sm_80"} {
    llvm.inline_asm has_side_effects "{ .reg .b32 t; mov.b32 t, $0;", "r" %v : (i32) -> ()
    llvm.inline_asm has_side_effects "not.b32 t, t; }", "" : () -> ()
    llvm.return
  }
  // This error names no line.
  llvm.func @narrow(%v: i32) attributes {target_cpu = "sm_80"} {
    llvm.inline_asm has_side_effects "{ .reg .b32 a; mov.b32 a, $0; st.global.b32 [a], a; }", "r" %v : (i32) -> ()
    // CHECK: [[@LINE-1]]: error asm-backend «llvm.inline_asm»: {{.*}} ptxas: 32-Bit
    llvm.return
  }
}
