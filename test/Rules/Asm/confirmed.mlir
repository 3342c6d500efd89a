// RUN: %findings %s | %exactly %s

// Only the second statement needs a register for each address.
module attributes {llvm.target_triple = "i686-unknown-linux-gnu"} {
llvm.func @f(%p: !llvm.ptr, %q: !llvm.ptr, %r: !llvm.ptr, %s: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.inline_asm has_side_effects operand_attrs = [{}, {elementtype = i32}, {elementtype = i32}, {elementtype = i32}, {elementtype = i32}] "", "*m,*m,*m,*m,~{ecx},~{edx},~{esi},~{edi}" %a, %a, %a, %a : (!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
  llvm.inline_asm has_side_effects operand_attrs = [{}, {elementtype = i32}, {elementtype = i32}, {elementtype = i32}, {elementtype = i32}] "", "*m,*m,*m,*m,~{ecx},~{edx},~{esi},~{edi}" %p, %q, %r, %s : (!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
// CHECK: [[@LINE-1]]: error asm-backend «llvm.inline_asm»: {{.*}} requires more registers than available
  llvm.return
}
}

// -----

// Silent: the backend replaces these functions by others of the same name.
module attributes {llvm.target_triple = "amdgcn-amd-amdhsa"} {
llvm.func @f(%p: !llvm.ptr<7>) attributes {target_cpu = "gfx90a"} {
  llvm.return
}
}

// -----

module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
llvm.func @variadic(%a: i32, ...) {
  llvm.return
}
llvm.func @one_of_two_is_unused(%x: f32) -> f32 {
  %unused = llvm.intr.exp(%x) : (f32) -> f32
  %used = llvm.intr.log(%x) : (f32) -> f32
// CHECK: [[@LINE-1]]: error backend-unsupported «llvm.intr.log»
  llvm.return %used : f32
}
}

// -----

module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
// Silent: the backend removes it before the assembler sees it.
llvm.func @unused(%a: i32) {
  %r = llvm.inline_asm "mvol $1, $0", "=r,r" %a : (i32) -> i32
  llvm.return
}
llvm.mlir.global private constant @table(0 : i32) : i32
llvm.func @defines() {
  llvm.inline_asm has_side_effects ".Lthere: nop; 7:", "" : () -> ()
  llvm.return
}
llvm.func @uses() {
  llvm.inline_asm has_side_effects "jz .Lthere; jz 7b; cmpl $$0, .Ltable(%rip)", "" : () -> ()
  llvm.inline_asm has_side_effects "jz .Lnowhere", "" : () -> ()
// CHECK: [[@LINE-1]]: error asm-backend «.Lnowhere»: {{.*}} Undefined temporary symbol
  llvm.inline_asm has_side_effects "8: jz 8f", "" : () -> ()
// CHECK: [[@LINE-1]]: error asm-backend «8f»: {{.*}} Undefined temporary symbol
  llvm.inline_asm has_side_effects "undefined_op", "" : () -> ()
// CHECK: [[@LINE-1]]: error asm-backend «undefined_op»: {{.*}} invalid instruction mnemonic
  llvm.return
}
}
