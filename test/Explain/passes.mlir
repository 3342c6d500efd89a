// RUN: mlir-llvm-lsp passes -O2 --function=main %s | FileCheck %s --check-prefix=LIST
// RUN: mlir-llvm-lsp passes -O2 --function=main --diff=1 %s | FileCheck %s --check-prefix=DIFF
// RUN: mlir-llvm-lsp passes --line=26 %s | FileCheck %s --check-prefixes=LOAD,DIFF
// RUN: mlir-llvm-lsp passes --line=16 %s | FileCheck %s --check-prefix=KEPT
// RUN: mlir-llvm-lsp passes --line=32 %s | FileCheck %s --check-prefix=STORE
// RUN: mlir-llvm-lsp passes --function=main --find=load --format=json %s | FileCheck %s --check-prefix=FIND
// RUN: not mlir-llvm-lsp passes -O2 %s 2>&1 | FileCheck %s --check-prefix=WHICH

// LIST: 1 sroa
// KEPT: It is still there after all passes of -O2.
// FIND: "pass": "sroa",
// FIND: "countAfter": 0
// WHICH: give --function

llvm.func @put(%p: !llvm.ptr {llvm.readonly, llvm.nocapture}, %v: i32) attributes {no_inline} {
  llvm.store %v, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @main() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %two = llvm.mlir.constant(2 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %one, %slot : i32, !llvm.ptr
  llvm.call @put(%slot, %two) : (!llvm.ptr, i32) -> ()
  %v = llvm.load %slot : !llvm.ptr -> i32
  llvm.return %v : i32
}

llvm.func internal @unique(%p: !llvm.ptr {llvm.readonly, llvm.noalias}, %v: i32) {
  // STORE: instcombine removed 'store i32 %v, ptr %p
  llvm.store %v, %p : i32, !llvm.ptr
  llvm.return
}

// LOAD: sroa replaced '%v = load i32, ptr %slot, align 4' with 'i32 1'.
// DIFF: - %v = load i32, ptr %slot, align 4{{$}}
// DIFF: + ret i32 1
