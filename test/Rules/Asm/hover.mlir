// RUN: %hover %s > %t && sed 's/&emsp;//g' %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=GAPS < %t

module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.func @f(%a: i32, %p: !llvm.ptr) {
    %0 = llvm.inline_‸asm operand_attrs = [{}, {elementtype = i32}]
        "addl ‸$3, $0\0Asetc $1", "=&r,=q,‸0,*m,~{flags}" %a, %p : (i32, !llvm.ptr) -> !llvm.struct<(i32, i8)>
    llvm.return
  }
}

// -----
llvm.func @faulty_and_without_a_target(%a: i32) {
  %0 = llvm.inline_asm "", "‸=r|x,r,r" %a : (i32) -> i32
  llvm.return
}

// CHECK: hover «llvm.inline_asm»
// CHECK: | `$0` | `=&r` | output: a general register, written before the inputs are read | field 0 of the result | `i32` |  |
// CHECK-NEXT: | `$1` | `=q` | output: a register with a low byte | field 1 of the result | `i8` |  |
// CHECK-NEXT: | `$2` | `0` | input: the same place as \$0 | `%a` | `i32` |  |
// CHECK-NEXT: | `$3` | `*m` | input: memory, through a pointer | `%p` | `!llvm.ptr` | `i32` |
// CHECK-NEXT: |  | `~{flags}` | clobbers register flags |
// CHECK: addl (%rsi), %eax
// CHECK-NEXT: setc %{{.}}l
// CHECK: call { i32, i8 } asm

// CHECK: hover «$3»
// CHECK: | ▶ `$3` |
// CHECK: hover «0»
// CHECK: | ▶ `$2` |

// CHECK: hover «=r|x»
// CHECK: | ▶ `$0` | `=r\|x` | output: a general register or the target's 'x' | the result |
// CHECK: | `$2` | `r` | input: a general register | missing |
// CHECK-NOT: ```asm

// GAPS:      | Type&emsp; | elementtype |
// GAPS-NEXT: |:--|:--|:--|:--|:--|:--|
// GAPS-NEXT: | `$0`&emsp; | `=&r`&emsp; | output
// GAPS:      hover «=r|x»
// GAPS-NEXT: | Value&emsp; | Type |{{$}}
