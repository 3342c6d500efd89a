// RUN: %python -m editing folds %s | FileCheck --match-full-lines %s

// Zwei Zeilen,
// die erklären.
#one = 1 : i32
#two = 2 : i32
module {
  func.func @regions(%c: i1,
                     %d: i1) {
    scf.if %c {
      "test.then"() : () -> ()
    } else {
      "test.else"() : () -> ()
    }
    cf.br ^first
  ^first:
    cf.br ^last
  ^last:
    return
  }
}

// -----

llvm.func @broken() {
  %0 = llvm.add
llvm.func @after() {
  llvm.return
}

// CHECK:      comment // Zwei Zeilen, … // die erklären.
// CHECK-NEXT: fold #one = 1 : i32 … #two = 2 : i32
// CHECK-NEXT: fold module { … }
// CHECK-NEXT: fold func.func @regions(%c: i1, … %d: i1) {
// CHECK-NEXT: fold %d: i1) { … return
// CHECK-NEXT: fold scf.if %c { … "test.then"() : () -> ()
// CHECK-NEXT: fold } else { … "test.else"() : () -> ()
// CHECK-NEXT: fold ^first: … cf.br ^last
// CHECK-NEXT: fold ^last: … return
// CHECK-NEXT: fold llvm.func @broken() { … %0 = llvm.add
// CHECK-NEXT: fold llvm.func @after() { … llvm.return
// CHECK-NOT:  {{.}}
