// RUN: %hover %s | FileCheck %s --implicit-check-not="= sub" --implicit-check-not="= mul" --implicit-check-not="no translation"

// Beside a syntax error there is no translation, but types and documentation are still known.
llvm.func @f(%a: i32, %b: i32) -> i32 {
  // CHECK:      hover «llvm.sub»
  // CHECK-NEXT: No LLVM IR until the syntax error in this item is fixed.
  // CHECK:      hover «%b»
  // CHECK:      %b : i32
  // CHECK:      No LLVM IR until the syntax error
  %d = llvm.s‸ub %‸b, %a : i32
  // CHECK:      hover «llvm.load»
  // CHECK-NEXT: No LLVM IR until the syntax error
  // CHECK:      The `load` operation is used to read from memory.
  %z = llvm.lo‸ad %d,
  llvm.return %d : i32
}

// -----

!pair = !llvm.struct<(i8, i64)>
#fast = #llvm.fastmath<nnan>
module attributes {llvm.data_layout = "e-p:32:32-i64:64"} {
  llvm.func @missing_parenthesis(%a: i32, %p: !llvm.p‸tr) -> i32 {
    // CHECK:      hover «!llvm.ptr»
    // CHECK:      Size 4 bytes, alignment 4, under the module's data layout.
    // CHECK:      hover «llvm.mul»
    // CHECK-NEXT: No LLVM IR until the syntax error
    // CHECK:      hover «%a»
    // CHECK:      %a : i32
    %m = llvm.m‸ul %‸a, %a : i32
    // CHECK:      hover «llvm.call»
    // CHECK-NEXT: No LLVM IR until the syntax error
    // CHECK:      Call to an LLVM function
    %z = llvm.ca‸ll @g(%a : (i32) -> i32
    llvm.return %m : i32
  }

  // Without the bracket it would be valid.
  llvm.func @stray_parenthesis(%a: i32) -> i32 {
    // CHECK:      hover «llvm.mul»
    // CHECK-NEXT: No LLVM IR until the syntax error
    %m = llvm.m‸ul %a, %a) : i32
    llvm.return %m : i32
  }

  llvm.func @broken_header(%s: !pa‸ir, %f f32) {
    // CHECK:      hover «!pair»
    // CHECK:      Size 16 bytes, alignment 8, under the module's data layout.
    // CHECK:      hover «llvm.load»
    // CHECK-NEXT: No LLVM IR until the syntax error
    // CHECK:      The `load` operation is used to read from memory.
    // CHECK:      hover «#fast»
    // CHECK:      #llvm.fastmath<nnan>
    %v = llvm.lo‸ad %p {note = #fa‸st} : !llvm.ptr -> i32
    llvm.return
  }
}

// -----

module attributes {llvm.data_layout = "e-p:16:16"} {
  llvm.func @never_closed(%p: !llvm.p‸tr) {
    // CHECK:      hover «!llvm.ptr»
    // CHECK:      Size 2 bytes
    // CHECK:      hover «llvm.return»
    // CHECK-NEXT: No LLVM IR until the syntax error
    llvm.ret‸urn
