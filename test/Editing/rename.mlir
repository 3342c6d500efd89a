// RUN: %python -m editing rename %s | FileCheck --match-full-lines %s

#on‸e = 1 : i32 // to #uno
#tw‸o = 2 : i32 // to one
!wo‸rd = i32 // to my.word

llvm.func @"naï‸ve"(i32) // to plain
llvm.func @ta‸ken() // to @"naïve"
"llvm.func"() <{function_type = !llvm.func<void ()>, sym_name = "generic"}> ({}) : () -> ()

llvm.func @f(%a‸: i32) attributes {n = #one} { // to %first
  llvm.call @"naïve"(%a) : (i32) -> ()
  llvm.call @gen‸eric() : () -> () // to two words
  %b‸ = llvm.add %a, %a : i32 // to a
  %c‸ = llvm.add %a, %a : i32 // to 1st
  llvm.br ^ne‸xt // to exit
^ne‸xt: // to ^last
  llvm.b‸r ^last // to jump
^last:
  llvm.return %no‸where // to x
}

// -----

func.func @scopes(%c: i1) {
  %pa‸ir:2 = "test.two"() : () -> (i1, i1) // to both
  scf.if %pair#1 {
    %x‸ = arith.andi %c, %pair#0 : i1 // to y
  } else {
    %y = arith.andi %c,

// CHECK:      at #on‸e = 1 : i32 // to #uno
// CHECK-NEXT: renames «one»
// CHECK-NEXT: now #uno = 1 : i32
// CHECK-NEXT: now llvm.func @f(%a: i32) attributes {n = #uno} {
// CHECK-NEXT: at #tw‸o = 2 : i32 // to one
// CHECK-NEXT: refused: '#one' is already defined, on line 2
// CHECK-NEXT: at !wo‸rd = i32 // to my.word
// CHECK-NEXT: refused: '!my.word' is not a valid alias: names with a '.' belong to dialects
// CHECK-NEXT: at llvm.func @"naï‸ve"(i32) // to plain
// CHECK-NEXT: renames «naïve»
// CHECK-NEXT: now llvm.func @plain(i32)
// CHECK-NEXT: now llvm.call @plain(%a) : (i32) -> ()
// CHECK-NEXT: at llvm.func @ta‸ken() // to @"naïve"
// CHECK-NEXT: refused: '@"naïve"' is already defined, on line 6
// CHECK-NEXT: at llvm.func @f(%a‸: i32) attributes {n = #one} { // to %first
// CHECK-NEXT: renames «a»
// CHECK-NEXT: now llvm.func @f(%first: i32) attributes {n = #one} {
// CHECK-NEXT: now llvm.call @"naïve"(%first) : (i32) -> ()
// CHECK-NEXT: now %b = llvm.add %first, %first : i32
// CHECK-NEXT: now %c = llvm.add %first, %first : i32
// CHECK-NEXT: at llvm.call @gen‸eric() : () -> () // to two words
// CHECK-NEXT: renames «generic»
// CHECK-NEXT: now "llvm.func"() <{function_type = !llvm.func<void ()>, sym_name = "two words"}> ({}) : () -> ()
// CHECK-NEXT: now llvm.call @"two words"() : () -> ()
// CHECK-NEXT: at %b‸ = llvm.add %a, %a : i32 // to a
// CHECK-NEXT: refused: '%a' is already defined, on line 10
// CHECK-NEXT: at %c‸ = llvm.add %a, %a : i32 // to 1st
// CHECK-NEXT: refused: '%1st' is not a valid name: use digits alone, or letters, digits and '_$.-' with no digit first
// CHECK-NEXT: at llvm.br ^ne‸xt // to exit
// CHECK-NEXT: renames «next»
// CHECK-NEXT: now llvm.br ^exit
// CHECK-NEXT: now ^exit:
// CHECK-NEXT: at ^ne‸xt: // to ^last
// CHECK-NEXT: refused: '^last' is already defined, on line 18
// CHECK-NEXT: at llvm.b‸r ^last // to jump
// CHECK-NEXT: refused: only values, blocks, symbols, aliases and the variables of checks can be renamed
// CHECK-NEXT: at llvm.return %no‸where // to x
// CHECK-NEXT: refused: '%nowhere' is not defined
// CHECK-NEXT: at %pa‸ir:2 = "test.two"() : () -> (i1, i1) // to both
// CHECK-NEXT: renames «pair»
// CHECK-NEXT: now %both:2 = "test.two"() : () -> (i1, i1)
// CHECK-NEXT: now scf.if %both#1 {
// CHECK-NEXT: now %x = arith.andi %c, %both#0 : i1
// CHECK-NEXT: at %x‸ = arith.andi %c, %pair#0 : i1 // to y
// CHECK-NEXT: renames «x»
// CHECK-NEXT: now %y = arith.andi %c, %pair#0 : i1
// CHECK-NOT:  {{.}}
