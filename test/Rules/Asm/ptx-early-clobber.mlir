// RUN: %findings %s | %exactly %s
// RUN: sed '/^\/\/ -----/,$d' %s | mlir-translate --mlir-to-llvmir | llc | FileCheck %s --check-prefix=PTX

module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
llvm.func @loop(%x: i32, %start: i32, %out: !llvm.ptr<1>) attributes {nvvm.kernel} {
  llvm.br ^loop(%start : i32)
^loop(%acc: i32):
  %sum = llvm.inline_asm "mul.lo.s32 $0, $1, $1; add.s32 $0, $0, $2;", "=r,r,r" %x, %acc : (i32, i32) -> i32
// CHECK: [[@LINE-1]]: warning asm-early-clobber «=r»: $0 is written while $2 is still to be read
// CHECK: fix: Add '&'
// CHECK: + {{.*}} "=&r,r,r"
// PTX: add.s32 [[SUM:%r[0-9]+]], [[SUM]], [[SUM]];
  %more = llvm.icmp "slt" %sum, %x : i32
  llvm.cond_br %more, ^loop(%sum : i32), ^done
^done:
  llvm.store %sum, %out : i32, !llvm.ptr<1>
  llvm.return
}

// Silent: no copy joins the two, as in Triton's masked loads.
llvm.func @apart(%x: i32, %y: i32, %out: !llvm.ptr<1>) attributes {nvvm.kernel} {
  %sum = llvm.inline_asm "mul.lo.s32 $0, $1, $1; add.s32 $0, $0, $2;", "=r,r,r" %x, %y : (i32, i32) -> i32
  llvm.store %sum, %out : i32, !llvm.ptr<1>
  llvm.return
}
}

// -----

// A caller may run it in a loop.
module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
llvm.func @step(%x: i32, %acc: i32) -> i32 {
  %sum = llvm.inline_asm "mul.lo.s32 $0, $1, $1; add.s32 $0, $0, $2;", "=r,r,r" %x, %acc : (i32, i32) -> i32
// CHECK: [[@LINE-1]]: warning asm-early-clobber «=r»: $0 is written while $2 is still to be read
  llvm.return %sum : i32
}

// Silent: the registers are of two widths, and one instruction reads before it writes.
llvm.func @others(%p: !llvm.ptr<1>, %x: i32) -> i32 {
  %v = llvm.inline_asm "mov.u32 $0, 0; ld.global.nc.u32 $0, [$1];", "=r,l" %p : (!llvm.ptr<1>) -> i32
  %w = llvm.inline_asm "add.s32 $0, $1, $2; shl.b32 $0, $0, 1;", "=r,r,r" %x, %v : (i32, i32) -> i32
  llvm.return %w : i32
}
}
