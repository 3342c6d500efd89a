// RUN: %python -m editing signature %s | FileCheck --match-full-lines %s

llvm.func @"größe 😀"(i32, i32) -> !llvm.struct<(i8, i8)>
llvm.func @printf(!llvm.ptr, ...) -> i32
"llvm.func"() <{function_type = !llvm.func<struct<(i1)> (i8, i16)>, sym_name = "generic"}> ({}) : () -> ()

llvm.func @f(%a: i32, // the first
             %p: !llvm.ptr {llvm.nonnull, llvm.noundef}) {
  %0 = llvm.call @"größe 😀"(%a, ‸%a) : (i32,‸ i32) -> !llvm.struct<(i8, i8)>
  %1 = llvm.call @printf(%p, %a, %a‸)
  "llvm.call"(‸) <{callee = @generic}>
  llvm.br ^next(%a, %p‸ : i32‸, !llvm.ptr)
^next(%x: i32, %y: !llvm.ptr):
  llvm.call @f(%a, ‸
  llvm.return
}

// -----

llvm.func @g() {
  llvm.call @f(‸)

// CHECK:      at %0 = llvm.call @"größe 😀"(%a, ‸%a) : (i32, i32) -> !llvm.struct<(i8, i8)>
// CHECK-NEXT: @"größe 😀"(i32, «i32») -> !llvm.struct<(i8, i8)>
// CHECK-NEXT: at %0 = llvm.call @"größe 😀"(%a, %a) : (i32,‸ i32) -> !llvm.struct<(i8, i8)>
// CHECK-NEXT: no signature
// CHECK-NEXT: at %1 = llvm.call @printf(%p, %a, %a‸)
// CHECK-NEXT: @printf(!llvm.ptr, «...») -> i32
// CHECK-NEXT: at "llvm.call"(‸) <{callee = @generic}>
// CHECK-NEXT: @generic(«i8», i16)
// CHECK-NEXT: at llvm.br ^next(%a, %p‸ : i32, !llvm.ptr)
// CHECK-NEXT: ^next(%x: i32, «%y: !llvm.ptr»)
// CHECK-NEXT: at llvm.br ^next(%a, %p : i32‸, !llvm.ptr)
// CHECK-NEXT: ^next(«%x: i32», %y: !llvm.ptr)
// CHECK-NEXT: at llvm.call @f(%a, ‸
// CHECK-NEXT: @f(%a: i32, «%p: !llvm.ptr {llvm.nonnull, llvm.noundef}»)
// CHECK-NEXT: at llvm.call @f(‸)
// CHECK-NEXT: no signature
// CHECK-NOT:  {{.}}
