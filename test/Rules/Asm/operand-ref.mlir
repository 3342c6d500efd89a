// RUN: %findings %s --disable=asm-unchecked | %exactly %s

llvm.func @after_escapes(%a: i32) -> i32 {
  %v = llvm.inline_asm "# é\0A\tmovl $7, $0", "=r,r" %a : (i32) -> i32
  // CHECK: [[@LINE-1]]: error asm-operand-ref «$7»: '$7' names no operand, which LLVM refuses: the last is '$1'; a literal '$' is written '$$'
  // CHECK-NEXT: fix: Change to '$$7'
  // CHECK-NEXT: + %v = llvm.inline_asm "# é\0A\tmovl $$7, $0", "=r,r" %a : (i32) -> i32
  // CHECK-NEXT: clean
  llvm.return %v : i32
}

// -----
llvm.func @on_a_clobber(%a: i64) -> i64 {
  %v = llvm.inline_asm "shlq $2, $0", "=r,0,~{flags}" %a : (i64) -> i64
  // CHECK: [[@LINE-1]]: error asm-operand-ref «$2»: '$2' names the clobber '~{flags}', not an operand; a literal '$' is written '$$'
  // CHECK-NEXT: fix: Change to '$$2'
  // CHECK-NEXT: + %v = llvm.inline_asm "shlq $$2, $0", "=r,0,~{flags}" %a : (i64) -> i64
  // CHECK-NEXT: clean
  llvm.return %v : i64
}

// -----
llvm.func @symbol() -> i32 {
  %v = llvm.inline_asm "movl $table, $0", "=r" : () -> i32
  // CHECK: [[@LINE-1]]: error asm-operand-ref «$table»: '$table' is none of '$N', '${N:m}', '${:uid}', '${:comment}' and '${:private}', so LLVM aborts; a literal '$' is written '$$'
  // CHECK-NEXT: fix: Change to '$$table'
  // CHECK-NEXT: + %v = llvm.inline_asm "movl $$table, $0", "=r" : () -> i32
  // CHECK-NEXT: clean
  llvm.return %v : i32
}

// -----
llvm.func @in_braces() -> i32 {
  %v = llvm.inline_asm "${1:k} ${0:kk} ${:id} ${0", "=r" : () -> i32
  // CHECK: [[@LINE-1]]: error asm-operand-ref «${1:k}»: '${1:k}' names no operand, which LLVM refuses: the last is '$0'
  // CHECK: [[@LINE-2]]: error asm-operand-ref «${0:kk}»: '${0:kk}' is none of '$N', '${N:m}', '${:uid}', '${:comment}' and '${:private}', so LLVM aborts
  // CHECK: [[@LINE-3]]: error asm-operand-ref «${:id}»: '${:id}' is none of '$N', '${N:m}', '${:uid}', '${:comment}' and '${:private}', so LLVM aborts
  // CHECK: [[@LINE-4]]: error asm-operand-ref «${0»: '${0' is none of '$N', '${N:m}', '${:uid}', '${:comment}' and '${:private}', so LLVM aborts
  llvm.return %v : i32
}

// -----
llvm.func @accepted(%a: i32) -> i32 {
  %v = llvm.inline_asm "mov$(l$|$) $$7, ${0:k} ${:comment} ${1}\0A${:private}a${:uid}:", "=r,r" %a : (i32) -> i32
  llvm.return %v : i32
}
// CHECK: {{^}}end
