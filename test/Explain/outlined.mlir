// RUN: mlir-llvm-lsp explain --function=f %s | FileCheck %s --implicit-check-not=@other
// RUN: mlir-llvm-lsp explain -O0 --function=f %s | FileCheck %s --check-prefix=DYNAMIC
// RUN: mlir-llvm-lsp passes --line=18 %s | FileCheck %s --check-prefix=KEPT
// RUN: mlir-llvm-lsp passes --line=19 %s | FileCheck %s --check-prefix=DEAD
// RUN: mlir-llvm-lsp explain --function=coroutine %s | FileCheck %s --check-prefix=PARTS
// RUN: mlir-llvm-lsp passes --line=46 %s | FileCheck %s --check-prefix=KEPT

// KEPT: It is still there after all passes of -O2.
// DEAD: early-cse removed '%dead = fadd float %x, %x'.
// DEAD: - %dead = fadd
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.func @use(!llvm.ptr) -> f32
  llvm.func @f() {
    omp.parallel {
      %n = llvm.mlir.constant(4096 : i64) : i64
      // DYNAMIC: :[[@LINE+1]]:7: analysis: this is allocated at run time
      %a = llvm.alloca %n x f32 : (i64) -> !llvm.ptr
      %x = llvm.call @use(%a) : (!llvm.ptr) -> f32
      %dead = llvm.fadd %x, %x : f32
      omp.terminator
    }
    llvm.return
  }
  // CHECK: @f: {{.*}} 8 bytes of stack
  // CHECK-NEXT: @f..omp_par (from @f, line 14): {{.*}} 16392 bytes of stack

  llvm.func @other() {
    omp.parallel {
      omp.terminator
    }
    llvm.return
  }

  // PARTS: @coroutine.resume (from @coroutine, line [[@LINE+1]]):
  llvm.func @coroutine(%memory: !llvm.ptr) -> !llvm.ptr attributes {passthrough = ["presplitcoroutine"]} {
    %zero = llvm.mlir.constant(0 : i32) : i32
    %false = llvm.mlir.constant(false) : i1
    %null = llvm.mlir.zero : !llvm.ptr
    %none = llvm.mlir.none : !llvm.token
    %id = llvm.intr.coro.id %zero, %null, %null, %null : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
    %frame = llvm.intr.coro.begin %id, %memory : (!llvm.token, !llvm.ptr) -> !llvm.ptr
    %how = llvm.intr.coro.suspend %none, %false : i8
    llvm.switch %how : i8, ^end [0: ^resumed]
  ^resumed:
    // Only the part that is split off makes this call.
    %x = llvm.call @use(%null) : (!llvm.ptr) -> f32
    llvm.br ^end
  ^end:
    llvm.call_intrinsic "llvm.coro.end"(%frame, %false, %none) : (!llvm.ptr, i1, !llvm.token) -> ()
    llvm.return %frame : !llvm.ptr
  }
}
