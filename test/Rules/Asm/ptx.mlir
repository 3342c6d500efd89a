// RUN: %findings %s | %exactly %s

module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
llvm.func @f(%v0: !llvm.ptr<1>, %v1: i32) {
  %r = llvm.inline_asm "{ .reg .pred p; // ld.global [$2]\0A again: @!p atom.global.add.u32 $0, [$1 + 4], $2; }", "=r,l,r" %v0, %v1 : (!llvm.ptr<1>, i32) -> i32
// CHECK: [[@LINE-1]]: warning asm-memory-undeclared «llvm.inline_asm»: this asm writes memory through $1, but has neither 'has_side_effects' nor '~{memory}'
// CHECK: fix: Add 'has_side_effects' and '~{memory}'
// CHECK: + %r = llvm.inline_asm has_side_effects "{ .reg .pred p; // ld.global [$2]\0A again: @!p atom.global.add.u32 $0, [$1 + 4], $2; }", "=r,l,r,~{memory}" %v0, %v1 : (!llvm.ptr<1>, i32) -> i32
  llvm.return
}
}

// -----

// Silent: memory that does not change.
module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
llvm.func @f(%v0: !llvm.ptr<1>) {
  %r = llvm.inline_asm "ld.global.nc.u32 $0, [$1];", "=r,l" %v0 : (!llvm.ptr<1>) -> i32
  llvm.return
}
}

// -----

module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
llvm.func @f(%v0: !llvm.ptr<1>, %v1: i32) {
  llvm.inline_asm has_side_effects "st.global.b32 [$0], $1;", "r,r" %v0, %v1 : (!llvm.ptr<1>, i32) -> ()
// CHECK: [[@LINE-1]]: warning asm-operand-type «r»: $0 is an address of 64 bits, and 'r' keeps only 32 of them
// CHECK: note {{[0-9]+}} «$0»: it is used here
// CHECK: fix: Change to 'l'
// CHECK: + llvm.inline_asm has_side_effects "st.global.b32 [$0], $1;", "l,r" %v0, %v1 : (!llvm.ptr<1>, i32) -> ()
  llvm.return
}
}

// -----

module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
llvm.func @f(%v0: i1, %v1: !llvm.ptr<1>, %v2: i32) {
  llvm.inline_asm has_side_effects "@$0 st.global.b32 [$1], $2;", "r,l,r" %v0, %v1, %v2 : (i1, !llvm.ptr<1>, i32) -> ()
// CHECK: [[@LINE-1]]: warning asm-operand-type «r»: $0 guards an instruction, which takes a predicate, and 'r' is a register of data
// CHECK: note {{[0-9]+}} «$0»: it is used here
// CHECK: fix: Change to 'b'
// CHECK: + llvm.inline_asm has_side_effects "@$0 st.global.b32 [$1], $2;", "b,l,r" %v0, %v1, %v2 : (i1, !llvm.ptr<1>, i32) -> ()
  llvm.return
}
}

// -----

module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
llvm.func @f(%v0: !llvm.ptr<3>, %v1: !llvm.ptr<3>) {
  llvm.inline_asm has_side_effects "cp.async.cg.shared.global [$0], [$1], 16;", "r,l" %v0, %v1 : (!llvm.ptr<3>, !llvm.ptr<3>) -> ()
// CHECK: [[@LINE-1]]: warning asm-operand-type «$1»: the instruction takes a .global address, and $1 points into address space 3
  llvm.return
}
}

// -----

// Silent: shared memory has short addresses, and PTX has no early clobbers.
module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
llvm.func @f(%v0: !llvm.ptr<3>) {
  %r = llvm.inline_asm has_side_effects "mov.u32 $0, 0;\0Ald.shared::cta.u32 $0, [$1];", "=r,r" %v0 : (!llvm.ptr<3>) -> i32
  llvm.return
}
}

// -----

// The source of a copy is only read.
module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
llvm.func @f(%v0: !llvm.ptr<3> {llvm.readonly}, %v1: !llvm.ptr<1> {llvm.readonly}) {
  llvm.inline_asm has_side_effects "cp.async.cg.shared.global [$0], [$1], 16;", "r,l" %v0, %v1 : (!llvm.ptr<3>, !llvm.ptr<1>) -> ()
// CHECK: [[@LINE-1]]: warning readonly-written «llvm.inline_asm»: this writes through %v0, despite 'llvm.readonly'
// CHECK: note {{[0-9]+}} «llvm.readonly»: %v0 is marked 'llvm.readonly' here
// CHECK: fix: Remove llvm.readonly
// CHECK: + llvm.func @f(%v0: !llvm.ptr<3>, %v1: !llvm.ptr<1> {llvm.readonly}) {
  llvm.return
}
}

// -----

llvm.func @f(%p: !llvm.ptr<1> {llvm.readonly}, %stride: i16, %size: i64, %i: i32) {
  %buffer = rocdl.make.buffer.rsrc %p, %stride, %size, %i : <1> to <8>
  %zero = llvm.mlir.constant(0 : i32) : i32
  rocdl.raw.ptr.buffer.store %i, %buffer, %i, %zero, %zero : i32
// CHECK: [[@LINE-1]]: warning readonly-written «rocdl.raw.ptr.buffer.store»: this writes through %p, despite 'llvm.readonly'
// CHECK: note {{[0-9]+}} «llvm.readonly»: %p is marked 'llvm.readonly' here
// CHECK: note {{[0-9]+}} «rocdl.make.buffer.rsrc»: this value is derived from it
// CHECK: fix: Remove llvm.readonly
// CHECK: + llvm.func @f(%p: !llvm.ptr<1>, %stride: i16, %size: i64, %i: i32) {
  llvm.return
}
