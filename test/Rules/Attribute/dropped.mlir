// RUN: %findings %s | %exactly %s

// CHECK: [[@LINE+4]]: warning attribute-dropped «nvvm.maxntidx»: translation drops 'nvvm.maxntidx' here, so LLVM never sees it; write 'nvvm.maxntid = array<i32: 1024>'
// CHECK-NEXT: fix:
// CHECK-NEXT: + llvm.func @one_axis() attributes {nvvm.kernel, nvvm.maxntid = array<i32: 1024>}
// CHECK-NEXT: clean
llvm.func @one_axis() attributes {nvvm.kernel, nvvm.maxntidx = 1024 : i32}

// -----
// CHECK: [[@LINE+6]]: warning attribute-dropped «nvvm.reqntidz»
// CHECK: + llvm.func @two_axes() attributes {nvvm.kernel, nvvm.reqntid = array<i32: 32, 1, 4>}
// CHECK-NEXT: clean
// CHECK: [[@LINE+3]]: warning attribute-dropped «nvvm.reqntidx»
// CHECK: + llvm.func @two_axes() attributes {nvvm.kernel, nvvm.reqntid = array<i32: 32, 1, 4>}
// CHECK-NEXT: clean
llvm.func @two_axes() attributes {nvvm.reqntidz = 4, nvvm.kernel, nvvm.reqntidx = 32}

// -----
// CHECK: [[@LINE+3]]: warning attribute-dropped «nvvm.grid_constnat»: {{.*}}; did you mean 'nvvm.grid_constant'?
// CHECK: + llvm.func @argument(!llvm.ptr {llvm.byval = i32, nvvm.grid_constant})
// CHECK-NEXT: clean
llvm.func @argument(!llvm.ptr {llvm.byval = i32, nvvm.grid_constnat}) attributes {nvvm.kernel}

// -----
// The nearest names mean the opposite.
// CHECK: [[@LINE+2]]: warning attribute-dropped «rocdl.safe_fp_atomics»: {{.*}} never sees it{{$}}
// CHECK-NEXT: [[@LINE+1]]: warning attribute-dropped «nvvm.minnreg»: {{.*}} never sees it{{$}}
llvm.func @opposites() attributes {rocdl.safe_fp_atomics = true, nvvm.minnreg = 8}

// -----
// CHECK-NEXT: [[@LINE+4]]: warning attribute-dropped «noreturn»: {{.*}}; list it in 'passthrough'
// CHECK-NEXT: fix: Move it to 'passthrough'
// CHECK-NEXT: + llvm.func @stop() attributes {passthrough = ["cold", "noreturn"]}
// CHECK-NEXT: clean
llvm.func @stop() attributes {noreturn, passthrough = ["cold"]}

// -----
// CHECK: [[@LINE+3]]: warning attribute-dropped «"target-cpu"»
// CHECK: + "llvm.func"() <{{.*}}> ({}) {target_cpu = "znver4"} : () -> ()
// CHECK-NEXT: clean
"llvm.func"() <{sym_name = "generic", function_type = !llvm.func<void ()>}> ({}) {"target-cpu" = "znver4"} : () -> ()

// -----
// What Triton, flang and MLIR's own lowerings leave, and tags that only resemble a name.
module attributes {"ttg.num-warps" = 4 : i32, gpu.container_module, llvm.ident = "flang", shop.triple = "mine"} {
  llvm.func @left(%p: !llvm.ptr {tt.divisibility = 16}) attributes {
      gpu.kernel, nvvm.kernel = 1 : ui1, noinline = false, llvm.emit_c_interface, libname = "", ttg.maxnreg = 80,
      action = "keep", target = "cpu", inline} {
    %one = llvm.mlir.constant(1 : i64) : i64
    %slot = llvm.alloca %one x i32 {bindc_name = "i", in_type = i32} : (i64) -> !llvm.ptr
    llvm.call @said_twice() {llvm.nocallback, llvm.nosync} : () -> ()
    llvm.return
  }
  llvm.func @said_twice() attributes {no_inline, noinline, cold, passthrough = ["cold"]}
  llvm.func @turned_off() attributes {no_inline = false, shop.info = {section = 1}}
  llvm.func @as_by_default() attributes {rocdl.kernel, rocdl.uniform_work_group_size = true}
}
// CHECK: {{^}}end
