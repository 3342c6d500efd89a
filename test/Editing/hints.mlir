// RUN: %python -m editing hints %s | FileCheck --match-full-lines %s

llvm.func @f(%a: i32, %p: !llvm.ptr) {
  %0 = llvm.inline_asm "# größe 😀", "=r,=*m,0,~{cc}" %p, %a : (!llvm.ptr, i32) -> i32
  "llvm.inline_asm"(%a) <{asm_string = "", constraints = "{ax}"}> : (i32) -> ()
  llvm.call @f(%a, %p) : (i32, !llvm.ptr) -> ()
  llvm.return
}

// -----

llvm.func @broken(%a: i32) {
  llvm.inline_asm "", "r" %a, %a,

// CHECK:        %0 = llvm.inline_asm "# größe 😀", "=r,=*m,0,~{cc}" «$1 =*m:»%p, «$2 0:»%a : (!llvm.ptr, i32) -> i32
// CHECK-NEXT:   "llvm.inline_asm"(«$0 {ax}:»%a) <{asm_string = "", constraints = "{ax}"}> : (i32) -> ()
// CHECK-NEXT:   llvm.inline_asm "", "r" «$0 r:»%a, %a,
// CHECK-NOT:  {{.}}
