// RUN: mlir-llvm-lsp check %s 2>&1 | FileCheck %s --check-prefix=SEEN
// RUN: mlir-llvm-lsp check --mlir-version=24 %s | count 0
// RUN: not mlir-llvm-lsp check --mlir-version=23 %s | FileCheck %s --check-prefix=FOR-23 --implicit-check-not=error:
// RUN: not mlir-llvm-lsp translate --mlir-version=22 %s 2>&1 | FileCheck %s --check-prefixes=FOR-22 --implicit-check-not=define
// RUN: not mlir-llvm-lsp check --mlir-version=14 %s 2>&1 | FileCheck %s --check-prefix=TOO-OLD
// RUN: rm -rf %t && mkdir %t && cp %s %t && echo 'mlirVersion: 24' > %t/.mlir-llvm-lsp.yaml
// RUN: mlir-llvm-lsp check %t | count 0

// TOO-OLD: expected the major version of MLIR, from 15 up, and not '14'
llvm.func @f(%a: f32) -> f64 {
  %wide = llvm.fpext %a fastmath<fast> : f32 to f64
  // FOR-22: :[[@LINE-1]]:11: error: this is spelt as MLIR 23 spells it, but the file is for MLIR 22
  %sum = llvm.fadd %wide, %wide fastmath<fast> : f64
  // SEEN: :[[@LINE-1]]:33: remark: this is the syntax of MLIR 24 or later, and the file is read as such
  // SEEN: no errors, no warnings
  // FOR-23: :[[@LINE-3]]:33: error: this is spelt as MLIR 24 spells it, but the file is for MLIR 23
  llvm.return %sum : f64
}
