// What a newer version refuses or drops, though ours may take it.
// RUN: %findings %s --mlir-version=24 | FileCheck %s --implicit-check-not='{{^[0-9]+: (error|warning)}}'

llvm.func @dropped() attributes {no_infs_fp_math = true}
// CHECK: [[@LINE-1]]: warning attribute-dropped «no_infs_fp_math»: translation drops 'no_infs_fp_math' from MLIR 23 on
llvm.func @misnamed() attributes {host, noretrun}
// CHECK: [[@LINE-1]]: warning attribute-dropped «noretrun»: {{.*}}did you mean 'noreturn'?

// -----
#file = #llvm.di_file<"a.c" in "/src">
#a = #llvm.di_label<scope = #file, name = "a">
#f = #llvm.di_subprogram<name = "f", retainedNodes = #a, #a>
// CHECK: [[@LINE-1]]: error syntax «retainedNodes»: MLIR 24 refuses this
// CHECK: + #f = #llvm.di_subprogram<name = "f", retainedNodes = [#a, #a]>
#g = #llvm.di_subprogram<name = "g", retainedNodes = [#a, #a]>

// -----
llvm.func @operands(%r: !llvm.ptr<8>, %i: i32, %a: f32) {
  %z = llvm.mlir.constant(0 : i32) : i32
  %x = rocdl.raw.ptr.buffer.load %r, %i, %i, %z : f32
  // CHECK: [[@LINE-1]]: error syntax «rocdl.raw.ptr.buffer.load»: MLIR 24 refuses this; it takes the constant operands as literals
  %y = rocdl.raw.ptr.buffer.load %r, %i, %i, 0 : f32
  rocdl.raw.ptr.buffer.atomic.fadd %a, %r, %i, %i, %z : f32
  // CHECK: [[@LINE-1]]: error syntax «rocdl.raw.ptr.buffer.atomic.fadd»: MLIR 24 refuses this
  llvm.return
}

// -----
llvm.func @words(%a: f32) {
  %w = llvm.fadd %a, %a fastmth<fast> : f32
  // CHECK: [[@LINE-1]]: error syntax «fastmth»: 'llvm.fadd' has no attribute 'fastmth'; did you mean 'fastmath'?
  nvvm.cluster.arrive alinged
  // CHECK: [[@LINE-1]]: error syntax «alinged»: {{.*}}did you mean 'aligned'?
  rocdl.sched.barrier valu|slau
  // CHECK: [[@LINE-1]]: error syntax «slau»: 'rocdl.sched.barrier' takes no 'slau'; did you mean 'salu'?
  // CHECK: + rocdl.sched.barrier valu|salu
  %x = llvm.intr.experimental.constrained.fadd %a, %a upwrd strict : f32
  // CHECK: [[@LINE-1]]: error syntax «upwrd»: {{.*}}did you mean 'upward'?
  llvm.return
}
