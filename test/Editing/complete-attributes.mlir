// RUN: %python -m editing complete %s | FileCheck %s

!address = !llvm.ptr
llvm.func @"größe"(%p: !address {llvm.noundef, llvm.‸}, %n: i32 {‸}) -> (!llvm.ptr {‸}) {
  // CHECK-LABEL: at llvm.func
  // CHECK-NEXT:  replaces «llvm.»
  // CHECK:       «llvm.align» = integer The address is a multiple
  // CHECK:       «llvm.byval» = type
  // CHECK:       «llvm.nocapture»
  // CHECK-NOT:   llvm.signext
  // CHECK-LABEL: at llvm.func
  // CHECK-NOT:   llvm.nocapture
  // CHECK:       «llvm.signext»
  // CHECK-LABEL: at llvm.func
  // CHECK-NOT:   llvm.byval
  // CHECK:       «llvm.nonnull»
  llvm.call @g(%p, %n) : (!llvm.ptr, i32 {‸
  // CHECK-LABEL: at llvm.call
  // CHECK-NOT:   llvm.nocapture
  // CHECK:       «llvm.zeroext»
}

// -----

"llvm.func"() <{arg_attrs = [{}, {‸}], function_type = !llvm.func<void (!llvm.ptr, i8)>, sym_name = "f"}> ({
}) : () -> ()
// CHECK-LABEL: at "llvm.func"
// CHECK-NOT:   llvm.nocapture
// CHECK:       «llvm.zeroext»

llvm.func @asm(%p: !llvm.ptr) {
  llvm.inline_asm operand_attrs = [{‸}] "", "*m" %p : (!llvm.ptr) -> ()
  // CHECK-LABEL: at llvm.inline_asm
  // CHECK-NEXT:  replaces «»
  // CHECK-NEXT:  «elementtype»
  // CHECK-NOT:   «
