; SYNTAX TEST "source.llvm"

define internal i32 @"a;b"(ptr captures(none) %p) #0 !dbg !4 {
; <------ keyword.control.llvm
;      ^^^^^^^^ storage.modifier.llvm
;               ^^^ support.type.builtin.llvm
;                   ^^^^^^ entity.name.function.llvm
;                              ^^^^^^^^ storage.modifier.llvm
;                                             ^^ variable.other.value.llvm
;                                                 ^^ variable.other.constant.attribute.llvm
;                                                    ^^^^ entity.other.attribute-name.metadata.llvm

loop.body:  ; preds = %1
; <---------- entity.name.tag.block.llvm
;           ^^^^^^^^^^^^ comment.line.semicolon.llvm

  %add.1 = fadd fast <4 x float> splat (float 1.0e+00), poison
; ^^^^^^ variable.other.value.llvm
;          ^^^^ keyword.other.instruction.llvm
;               ^^^^ storage.modifier.llvm
;                     ^ constant.numeric.llvm
;                         ^^^^^ support.type.builtin.llvm
;                                             ^^^^^^^ constant.numeric.llvm
;                                                       ^^^^^^ constant.language.llvm

  call void asm sideeffect "incl $0; nop\0A", "=*m"(ptr null)
; ^^^^ keyword.other.instruction.llvm
;                                ^^ variable.other.asm-operand.llvm
;                                  ^^^^^ string.quoted.double.llvm
;                                       ^^^ constant.character.escape.llvm
;                                                       ^^^^ constant.language.llvm

  @s = constant [2 x i8] c"a\00"
; ^^ entity.name.function.llvm
;                        ^^^ string.quoted.double.llvm

  !4 = !DILocation(line: 3, type: !5)
;      ^^^^^^^^^^^ entity.other.attribute-name.metadata.llvm
;                  ^^^^ variable.other.property.llvm
;                           ^^^^ variable.other.property.llvm
