// RUN: %findings %s --disable=asm-unchecked | %exactly %s

// GCC's read-write operands. The fix keeps the operands' order and renumbers.
llvm.func @f(%a: i32, %b: i32) -> i32 {
  %v = llvm.inline_asm "addl ${1:k}, $0", "+r,r,~{flags}" %a, %b : (i32, i32) -> i32
  // CHECK: [[@LINE-1]]: error asm-constraint-syntax «+r»: LLVM has no read-write constraint, and takes '+r' for an input only; write an output and an input tied to it, as in '=r,0'
  // CHECK-NEXT: fix: Use an output and a tied input
  // CHECK-NEXT: + %v = llvm.inline_asm "addl ${2:k}, $0", "=r,0,r,~{flags}" %a, %b : (i32, i32) -> i32
  // CHECK-NEXT: clean
  llvm.return %v : i32
}

// -----
llvm.func @two(%a: i32, %b: i32) {
  %v = llvm.inline_asm "xchgl $0, $1", "+r,+&r" %a, %b : (i32, i32) -> !llvm.struct<(i32, i32)>
  // CHECK: [[@LINE-1]]: error asm-constraint-syntax «+r»: LLVM has no read-write constraint, and takes '+r' for an input only; write an output and an input tied to it, as in '=r,0'
  // CHECK-NEXT: fix: Use an output and a tied input
  // CHECK-NEXT: + %v = llvm.inline_asm "xchgl $0, $1", "=r,=&r,0,1" %a, %b : (i32, i32) -> !llvm.struct<(i32, i32)>
  // CHECK-NEXT: clean
  // CHECK: [[@LINE-5]]: error asm-constraint-syntax «+&r»: LLVM has no read-write constraint, and takes '+&r' for an input only; write an output and an input tied to it, as in '=r,0'
  // CHECK-NEXT: fix: Use an output and a tied input
  // CHECK-NEXT: + %v = llvm.inline_asm "xchgl $0, $1", "=r,=&r,0,1" %a, %b : (i32, i32) -> !llvm.struct<(i32, i32)>
  // CHECK-NEXT: clean
  llvm.return
}

// -----
llvm.func @blank_before_a_clobber(%a: i32) -> i32 {
  %v = llvm.inline_asm "movl $1, $0", "=r,r, ~{memory}" %a : (i32) -> i32
  // CHECK: [[@LINE-1]]: error asm-constraint-syntax « ~{memory}»: LLVM takes the blank for a constraint code, so this does not mean '~{memory}'
  // CHECK-NEXT: fix: Change to '~{memory}'
  // CHECK-NEXT: + %v = llvm.inline_asm "movl $1, $0", "=r,r,~{memory}" %a : (i32) -> i32
  // CHECK-NEXT: clean
  llvm.return %v : i32
}

// -----
llvm.func @blank_before_a_tie(%a: i32) -> i32 {
  %v = "llvm.inline_asm"(%a) <{asm_string = "incl $0", constraints = "=r, 0"}> : (i32) -> i32
  // CHECK: [[@LINE-1]]: error asm-constraint-syntax « 0»: LLVM takes the blank for a constraint code, so this does not mean '0'
  // CHECK-NEXT: fix: Change to '0'
  // CHECK-NEXT: + %v = "llvm.inline_asm"(%a) <{asm_string = "incl $0", constraints = "=r,0"}> : (i32) -> i32
  // CHECK-NEXT: clean
  llvm.return %v : i32
}

// -----
llvm.func @trailing_comma(%a: i32) -> i32 {
  %v = llvm.inline_asm "incl $0", "=r,0," %a : (i32) -> i32
  // CHECK: [[@LINE-1]]: error asm-constraint-syntax «,»: this constraint is empty, which LLVM refuses
  // CHECK-NEXT: fix: Remove the empty constraint
  // CHECK-NEXT: + %v = llvm.inline_asm "incl $0", "=r,0" %a : (i32) -> i32
  // CHECK-NEXT: clean
  llvm.return %v : i32
}

// -----
#clobbers = "~memory"
// CHECK: [[@LINE-1]]: error asm-constraint-syntax «~memory»: a clobber needs braces around its name
// CHECK-NEXT: fix: Change to '~{memory}'
// CHECK-NEXT: + #clobbers = "~{memory}"
// CHECK-NEXT: clean
llvm.func @through_an_alias() {
  llvm.inline_asm has_side_effects "mfence", #clobbers : () -> ()
  llvm.return
}

// -----
llvm.func @bare_clobber() {
  llvm.inline_asm has_side_effects "mfence", "memory" : () -> ()
  // CHECK: [[@LINE-1]]: error asm-constraint-syntax «memory»: LLVM takes 'memory' for an input; the clobber is '~{memory}'
  // CHECK-NEXT: fix: Change to '~{memory}'
  // CHECK-NEXT: + llvm.inline_asm has_side_effects "mfence", "~{memory}" : () -> ()
  // CHECK-NEXT: clean
  llvm.return
}

// -----
llvm.func @register_or_memory() -> i32 {
  %v = llvm.inline_asm "movl $$0, $0", "=rm" : () -> i32
  // CHECK: [[@LINE-1]]: error asm-constraint-syntax «=rm»: an output in memory must be indirect, or LLVM's backend crashes: write '=*rm' and pass a pointer to the place
  // CHECK-NEXT: fix: Change to '=r'
  // CHECK-NEXT: + %v = llvm.inline_asm "movl $$0, $0", "=r" : () -> i32
  // CHECK-NEXT: clean
  llvm.return %v : i32
}

// -----
func.func @without_fixes(%a: i32, %p: !llvm.ptr) {
  %0 = llvm.inline_asm "", "r,=r" %a : (i32) -> i32
  // CHECK: [[@LINE-1]]: error asm-constraint-syntax «=r»: an output after an input: LLVM needs the outputs first, then the inputs, then the clobbers
  %1 = llvm.inline_asm "", "=r,~{cc},r" %a : (i32) -> i32
  // CHECK: [[@LINE-1]]: error asm-constraint-syntax «r»: an input after a clobber: LLVM needs the outputs first, then the inputs, then the clobbers
  %2 = llvm.inline_asm "", "=r,1" %a : (i32) -> i32
  // CHECK: [[@LINE-1]]: error asm-constraint-syntax «1»: this input is tied to $1, which is not an earlier output
  %3 = llvm.inline_asm "", "=r,0,0" %a, %a : (i32, i32) -> i32
  // CHECK: [[@LINE-1]]: error asm-constraint-syntax «0»: output $0 cannot be tied to this input: it has one already, or fewer alternatives
  %4 = llvm.inline_asm "", "=m" : () -> i32
  // CHECK: [[@LINE-1]]: error asm-constraint-syntax «=m»: an output in memory must be indirect, or LLVM's backend crashes: write '=*m' and pass a pointer to the place
  %5 = llvm.inline_asm "", "=r,+*m" %p : (!llvm.ptr) -> i32
  // CHECK: [[@LINE-1]]: error asm-constraint-syntax «+*m»: LLVM has no read-write constraint, and takes '+*m' for an input only; write '=*m' and '*m', and pass the pointer to both
  %6 = llvm.inline_asm "", "=r,&r" %a : (i32) -> i32
  // CHECK: [[@LINE-1]]: error asm-constraint-syntax «&r»: only an output can be an early clobber: write '=&' or drop the '&'
  %7 = llvm.inline_asm "", "=,r" %a : (i32) -> i32
  // CHECK: [[@LINE-1]]: error asm-constraint-syntax «=»: '=' has modifiers but no code, such as 'r'
  %8 = llvm.inline_asm "", "=r,^Y" %a : (i32) -> i32
  // CHECK: [[@LINE-1]]: error asm-constraint-syntax «^Y»: a code of several letters is cut short: write '^' and two letters, or '@', their number and the letters
  %9 = llvm.inline_asm "", "=r,!i" : () -> i32
  // CHECK: [[@LINE-1]]: error asm-constraint-syntax «!i»: a label constraint needs 'callbr', which this op never becomes
  return
}

// -----
llvm.func @accepted(%a: i32) {
  %0 = llvm.inline_asm "", "=r, r" %a : (i32) -> i32
  %1 = llvm.inline_asm "", "=&{ax},%0,imr,~{memory}" %a, %a : (i32, i32) -> i32
  %2 = llvm.inline_asm "", "=r|r,0|m" %a : (i32) -> i32
  %3 = llvm.inline_asm "", "={@ccz},^Yz,@3Upa" %a, %a : (i32, i32) -> i8
  llvm.return
}
// CHECK: {{^}}end
