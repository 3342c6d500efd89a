// RUN: %python -m editing selection %s | FileCheck --match-full-lines %s

module {
  llvm.func @f(%a: i32) {
    llvm.br ^next
  ^next:
    llvm.call @"größe"(%a) : (!llvm.struct<(i8, i‸16)>) -> ()
    llvm.return
  }
}

// -----

llvm.func @broken() attributes {section = "😀 t‸ext", nounwind

// CHECK:      at llvm.call @"größe"(%a) : (!llvm.struct<(i8, i‸16)>) -> ()
// CHECK-NEXT: «i16»
// CHECK-NEXT: «i8, i16»
// CHECK-NEXT: «(i8, i16)»
// CHECK-NEXT: «<(i8, i16)>»
// CHECK-NEXT: «!llvm.struct<(i8, i16)>»
// CHECK-NEXT: «(!llvm.struct<(i8, i16)>)»
// CHECK-NEXT: «llvm.call @"größe"(%a) : (!llvm.struct<(i8, i16)>) -> ()»
// CHECK-NEXT: «^next: … llvm.return»
// CHECK-NEXT: «{ … }»
// CHECK-NEXT: «llvm.func @f(%a: i32) { … }»
// CHECK-NEXT: «module { … }»
// CHECK-NEXT: «module { … }»
// CHECK-NEXT: at llvm.func @broken() attributes {section = "😀 t‸ext", nounwind
// CHECK-NEXT: «😀 text»
// CHECK-NEXT: «"😀 text"»
// CHECK-NEXT: «section = "😀 text"»
// CHECK-NEXT: «{section = "😀 text", nounwind»
// CHECK-NEXT: «llvm.func @broken() attributes {section = "😀 text", nounwind»
// CHECK-NEXT: «// ----- … llvm.func @broken() attributes {section = "😀 text", nounwind»
// CHECK-NOT:  {{.}}
