// RUN: %findings %s --disable=asm-unchecked | %exactly %s

llvm.func @operand_count(%a: i32, %b: i32) {
  %0 = llvm.inline_asm "addl $2, $0", "=r,0,r" %a : (i32) -> i32
  // CHECK: [[@LINE-1]]: error asm-operand-count «r»: this constraint has no operand: the constraints take 2 operands but the op has 1, which LLVM refuses; each input and each indirect ('*') output takes one
  %1 = llvm.inline_asm "addl $2, $0", "=r,0" %a, %b : (i32, i32) -> i32
  // CHECK: [[@LINE-1]]: error asm-operand-count «%b»: this operand has no constraint: the constraints take 1 operand but the op has 2, which LLVM refuses; each input and each indirect ('*') output takes one
  %2 = "llvm.inline_asm"(%b) <{asm_string = "", constraints = "=r"}> : (i32) -> i32
  // CHECK: [[@LINE-1]]: error asm-operand-count «%b»: this operand has no constraint: the constraints take no operands but the op has 1, which LLVM refuses; each input and each indirect ('*') output takes one
  // LLVM's verifier would read an operand that is not there.
  %3 = llvm.inline_asm "", "=r,*m" : () -> i32
  // CHECK: [[@LINE-1]]: error asm-operand-count «*m»: this constraint has no operand: the constraints take 1 operand but the op has 0, which LLVM refuses; each input and each indirect ('*') output takes one
  llvm.return
}

llvm.func @result_type() {
  %0 = llvm.inline_asm "rdtsc", "={ax},={dx}" : () -> i32 loc("a.c":1:1)
  // CHECK: [[@LINE-1]]: error asm-result-type «i32»: the constraints have 2 direct outputs, so LLVM needs an '!llvm.struct' of 2 fields
  %1 = llvm.inline_asm "", "=r" : () -> !llvm.struct<(i32)>
  // CHECK: [[@LINE-1]]: error asm-result-type «!llvm.struct<(i32)>»: the constraints have 1 direct output, so LLVM needs one result that is not a struct
  %2 = llvm.inline_asm "", "=r,=r" : () -> !llvm.struct<(i32, i32, i32)>
  // CHECK: [[@LINE-1]]: error asm-result-type «!llvm.struct<(i32, i32, i32)>»: the constraints have 2 direct outputs, so LLVM needs an '!llvm.struct' of 2 fields
  %3 = llvm.inline_asm "", "" : () -> i32
  // CHECK: [[@LINE-1]]: error asm-result-type «i32»: the constraints have no direct outputs, so LLVM needs no result: write '-> ()', or add an output such as '=r'
  llvm.inline_asm "", "=r" : () -> ()
  // CHECK: [[@LINE-1]]: error asm-result-type «()»: the constraints have 1 direct output, so LLVM needs one result that is not a struct
  llvm.return
}

llvm.func @accepted(%p: !llvm.ptr) {
  %0 = llvm.inline_asm "", "=r,=r" : () -> !llvm.struct<(i32, i64)>
  %1 = llvm.inline_asm operand_attrs = [{elementtype = i8}] "", "=*m,=r" %p : (!llvm.ptr) -> i32
  %2 = llvm.inline_asm has_side_effects "", "" : () -> !llvm.void
  llvm.return
}
// CHECK: {{^}}end
