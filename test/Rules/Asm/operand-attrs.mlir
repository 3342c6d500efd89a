// RUN: %findings %s --disable=asm-unchecked | %exactly %s

#entry = {llvm.elementtype = i32}
// CHECK: [[@LINE-1]]: error asm-operand-attrs «llvm.elementtype»: 'operand_attrs' takes only 'elementtype'; the translator crashes on 'llvm.elementtype'
// CHECK-NEXT: fix: Rename to 'elementtype'
// CHECK-NEXT: + #entry = {elementtype = i32}
// CHECK-NEXT: clean
llvm.func @other_key(%p: !llvm.ptr) -> i32 {
  %v = llvm.inline_asm operand_attrs = [#entry] "movl $1, $0", "=r,*m" %p : (!llvm.ptr) -> i32
  llvm.return %v : i32
}

// -----
llvm.func @extra_key(%p: !llvm.ptr) -> i32 {
  %v = llvm.inline_asm operand_attrs = [{elementtype = i32, align = 4}] "", "=r,*m" %p : (!llvm.ptr) -> i32
  // CHECK: [[@LINE-1]]: error asm-operand-attrs «align»: 'operand_attrs' takes only 'elementtype'; the translator drops 'align'
  // CHECK-NEXT: fix: Remove 'align'
  // CHECK-NEXT: + %v = llvm.inline_asm operand_attrs = [{elementtype = i32}] "", "=r,*m" %p : (!llvm.ptr) -> i32
  // CHECK-NEXT: clean
  llvm.return %v : i32
}

// -----
llvm.func @no_dictionary(%p: !llvm.ptr) -> i32 {
  %v = llvm.inline_asm operand_attrs = [vector<4xi32>] "", "=r,*m" %p : (!llvm.ptr) -> i32
  // CHECK: [[@LINE-1]]: error asm-operand-attrs «vector<4xi32>»: an entry of 'operand_attrs' must be '{}' or '{elementtype = TYPE}'; the translator crashes on this
  // CHECK-NEXT: fix: Wrap in '{elementtype = ...}'
  // CHECK-NEXT: + %v = llvm.inline_asm operand_attrs = [{elementtype = vector<4xi32>}] "", "=r,*m" %p : (!llvm.ptr) -> i32
  // CHECK-NEXT: clean
  llvm.return %v : i32
}

// -----
llvm.func @shift(%a: i32, %p: !llvm.ptr) {
  llvm.inline_asm has_side_effects operand_attrs = [{}, {elementtype = i32}] "", "r,*m" %a, %p : (i32, !llvm.ptr) -> ()
  // CHECK: [[@LINE-1]]: error asm-operand-attrs «[{}, {elementtype = i32}]»: when the op has no result, MLIR gives entry 0 of 'operand_attrs' to the return value and entry 1 to the first operand, and LLVM refuses the outcome; start the list with '{}'
  // CHECK-NEXT: fix: Insert '{}'
  // CHECK-NEXT: + llvm.inline_asm has_side_effects operand_attrs = [{}, {}, {elementtype = i32}] "", "r,*m" %a, %p : (i32, !llvm.ptr) -> ()
  // CHECK-NEXT: clean
  llvm.return
}

// -----
llvm.func @without_fixes(%p: !llvm.ptr) {
  %0 = llvm.inline_asm operand_attrs = [{elementtype = 4 : i32}] "", "=r,*m" %p : (!llvm.ptr) -> i32
  // CHECK: [[@LINE-1]]: error asm-operand-attrs «4 : i32»: 'elementtype' must hold an LLVM type, such as 'i32'; the translator crashes on this
  %1 = llvm.inline_asm operand_attrs = [{elementtype = index}] "", "=r,*m" %p : (!llvm.ptr) -> i32
  // CHECK: [[@LINE-1]]: error asm-operand-attrs «index»: 'elementtype' must hold an LLVM type, such as 'i32'; the translator crashes on this
  %2 = llvm.inline_asm operand_attrs = [{}, {elementtype = i32}] "", "=r,*m" %p : (!llvm.ptr) -> i32
  // CHECK: [[@LINE-1]]: error asm-operand-attrs «{elementtype = i32}»: this entry of 'operand_attrs' has no operand, which LLVM refuses: the op has 1 operand
  llvm.return
}

// -----
llvm.func @accepted(%p: !llvm.ptr) {
  llvm.inline_asm has_side_effects operand_attrs = [{}, {elementtype = i32}] "", "=*m" %p : (!llvm.ptr) -> ()
  %0 = llvm.inline_asm has_side_effects operand_attrs = [{elementtype = i32}] "", "=*m" %p : (!llvm.ptr) -> !llvm.void
  llvm.inline_asm has_side_effects operand_attrs = [] "", "r" %p : (!llvm.ptr) -> ()
  llvm.return
}
// CHECK: {{^}}end
