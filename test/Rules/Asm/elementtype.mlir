// RUN: %findings %s --disable=asm-unchecked | %exactly %s

llvm.func @from_an_alloca(%n: i32) -> i32 {
  %p = llvm.alloca %n x i16 : (i32) -> !llvm.ptr
  %v = llvm.inline_asm asm_dialect = att {note} "movzwl $2, $0", "=r,r,*m" %n, %p : (i32, !llvm.ptr) -> i32
  // CHECK: [[@LINE-1]]: error asm-elementtype «*m»: the constraint '*m' is indirect, so LLVM needs the type that its operand points to: add '{elementtype = TYPE}' as entry 1 of 'operand_attrs'
  // CHECK-NEXT: fix: Add '{elementtype = i16}'
  // CHECK-NEXT: + %v = llvm.inline_asm asm_dialect = att operand_attrs = [{}, {elementtype = i16}] {note} "movzwl $2, $0", "=r,r,*m" %n, %p : (i32, !llvm.ptr) -> i32
  // CHECK-NEXT: clean
  llvm.return %v : i32
}

// -----
llvm.mlir.global @g(0 : i64) : i64
llvm.func @two_without_a_result(%q: !llvm.ptr, %x: f32) {
  %p = llvm.mlir.addressof @g : !llvm.ptr
  llvm.store %x, %q : f32, !llvm.ptr
  llvm.inline_asm has_side_effects operand_attrs = [] "", "=*m,*m" %p, %q : (!llvm.ptr, !llvm.ptr) -> ()
  // CHECK: [[@LINE-1]]: error asm-elementtype «=*m»: the constraint '=*m' is indirect, so LLVM needs the type that its operand points to: add '{elementtype = TYPE}' as entry 1 of 'operand_attrs'
  // CHECK-NEXT: fix: Add '{elementtype = i64}', '{elementtype = f32}'
  // CHECK-NEXT: + llvm.inline_asm has_side_effects operand_attrs = [{}, {elementtype = i64}, {elementtype = f32}] "", "=*m,*m" %p, %q : (!llvm.ptr, !llvm.ptr) -> ()
  // CHECK-NEXT: clean
  // CHECK: [[@LINE-5]]: error asm-elementtype «*m»: the constraint '*m' is indirect, so LLVM needs the type that its operand points to: add '{elementtype = TYPE}' as entry 2 of 'operand_attrs'
  // CHECK-NEXT: fix: Add '{elementtype = i64}', '{elementtype = f32}'
  // CHECK-NEXT: + llvm.inline_asm has_side_effects operand_attrs = [{}, {elementtype = i64}, {elementtype = f32}] "", "=*m,*m" %p, %q : (!llvm.ptr, !llvm.ptr) -> ()
  // CHECK-NEXT: clean
  llvm.return
}

// -----
llvm.func @generic(%p: !llvm.ptr) -> i32 {
  %v = "llvm.inline_asm"(%p) <{asm_string = "movl $1, $0", constraints = "=r,*m"}> : (!llvm.ptr) -> i32
  // CHECK: [[@LINE-1]]: error asm-elementtype «*m»: the constraint '*m' is indirect, so LLVM needs the type that its operand points to: add '{elementtype = TYPE}' as entry 0 of 'operand_attrs'
  // CHECK-NEXT: fix: Add '{elementtype = i32}'
  // CHECK-NEXT: + %v = "llvm.inline_asm"(%p) <{asm_string = "movl $1, $0", constraints = "=r,*m", operand_attrs = [{elementtype = i32}]}> : (!llvm.ptr) -> i32
  // CHECK-NEXT: clean
  llvm.return %v : i32
}

// -----
llvm.func @in_an_empty_entry(%p: !llvm.ptr) -> i32 {
  %v = llvm.inline_asm operand_attrs = [{}] "movl $1, $0", "=r,*m" %p : (!llvm.ptr) -> i32
  // CHECK: [[@LINE-1]]: error asm-elementtype «*m»: the constraint '*m' is indirect, so LLVM needs the type that its operand points to: add '{elementtype = TYPE}' as entry 0 of 'operand_attrs'
  // CHECK-NEXT: fix: Add '{elementtype = i32}'
  // CHECK-NEXT: + %v = llvm.inline_asm operand_attrs = [{elementtype = i32}] "movl $1, $0", "=r,*m" %p : (!llvm.ptr) -> i32
  // CHECK-NEXT: clean
  llvm.return %v : i32
}

// -----
llvm.func @on_a_direct_operand(%p: !llvm.ptr) -> i32 {
  %v = llvm.inline_asm operand_attrs = [{elementtype = i32}] "movl ($1), $0", "=r,r" %p : (!llvm.ptr) -> i32
  // CHECK: [[@LINE-1]]: error asm-elementtype «elementtype = i32»: LLVM allows 'elementtype' only on an indirect ('*') operand, and this one's constraint is 'r'
  // CHECK-NEXT: note {{[0-9]+}} «r»: the constraint
  // CHECK-NEXT: fix: Remove 'elementtype'
  // CHECK-NEXT: + %v = llvm.inline_asm operand_attrs = [{}] "movl ($1), $0", "=r,r" %p : (!llvm.ptr) -> i32
  // CHECK-NEXT: clean
  llvm.return %v : i32
}

// -----
llvm.func @no_pointer(%a: i64) -> i32 {
  %v = llvm.inline_asm operand_attrs = [{elementtype = i32}] "movl $1, $0", "=r,*m" %a : (i64) -> i32
  // CHECK: [[@LINE-1]]: error asm-elementtype «%a»: the constraint '*m' is indirect, so LLVM needs a pointer here, not 'i64'; pass one, or drop the '*'
  // CHECK-NEXT: note {{[0-9]+}} «*m»: the constraint
  llvm.return %v : i32
}
// CHECK: {{^}}end
