// SYNTAX TEST "source.mlir"

  llvm.func @f(%p: !llvm.ptr {llvm.readonly, llvm.align = 4}) -> i32 {
//^^^^^^^^^ keyword.other.operation.mlir
//          ^^ entity.name.function.mlir
//             ^^ variable.other.value.mlir
//                 ^^^^^^^^^ support.type.dialect.mlir
//                            ^^^^^^^^^^^^^ entity.other.attribute-name.mlir
//                                           ^^^^^^^^^^ entity.other.attribute-name.mlir
//                                                        ^ constant.numeric.mlir
//                                                               ^^^ support.type.builtin.mlir

  llvm.func internal @"a // b"() attributes {x = #llvm.linkage<weak>}
//          ^^^^^^^^ storage.modifier.mlir
//                   ^^^^^^^^^ entity.name.function.mlir
//                               ^^^^^^^^^^ storage.modifier.mlir
//                                               ^^^^^^^^^^^^^ variable.other.constant.attribute.mlir

  ^loop(%i: vector<2x[4]xf32>, %m: memref<?x8xbf16>):
//^^^^^ entity.name.tag.block.mlir
//          ^^^^^^ support.type.builtin.mlir
//                 ^^^^^^ constant.numeric.shape.mlir
//                       ^^^ support.type.builtin.mlir
//                                        ^^^^ constant.numeric.shape.mlir
//                                            ^^^^ support.type.builtin.mlir

  %0 = llvm.mlir.constant(dense<[0x7F, -1.5e+3]>) // done
//^^ variable.other.value.mlir
//     ^^^^^^^^^^^^^^^^^^ keyword.other.operation.mlir
//                        ^^^^^ support.function.attribute.mlir
//                               ^^^^ constant.numeric.mlir
//                                     ^^^^^^^ constant.numeric.mlir
//                                                ^^^^^^^ comment.line.double-slash.mlir

  %1 = "llvm.add"(%0#1, %0#0) : (i8, i8) -> i8
//     ^^^^^^^^^^ keyword.other.operation.mlir
//                ^^^^ variable.other.value.mlir
//                               ^^ support.type.builtin.mlir

  llvm.inline_asm "mov ${0:w}, $$1\0A // x", "=r"
//                 ^^^ string.quoted.double.mlir
//                     ^^^^^^ variable.other.asm-operand.mlir
//                             ^^ constant.character.escape.mlir
//                                ^^^ constant.character.escape.mlir
//                                    ^^^^ string.quoted.double.mlir

  %2 = vector.splat %1 : !llvm.struct<(ptr, i64, array<2 x f64>)>
//     ^^^^^^^^^^^^ keyword.other.operation.mlir
//                                     ^^^ support.type.builtin.mlir
//                                          ^^^ support.type.builtin.mlir
//                                               ^^^^^ support.type.builtin.mlir

  %3 = llvm.load %p <alignment = 4, nontemporal> : !llvm.ptr -> f32
//                   ^^^^^^^^^ entity.other.attribute-name.mlir
//                                  ^^^^^^^^^^^ entity.other.attribute-name.mlir

  %4 = llvm.fneg %3 fastmath<fast> : f32
//                  ^^^^^^^^ storage.modifier.mlir

  %5 = llvm.mlir.none : token
//                      ^^^^^ support.type.builtin.mlir

  llvm.call @g() {name = "never closed
//                        ^^^^^^^^^^^^ string.quoted.double.mlir

  llvm.return
//^^^^^^^^^^^ keyword.other.operation.mlir
