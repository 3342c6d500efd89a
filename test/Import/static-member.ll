; MLIR's own import of this translates back to invalid LLVM IR.
; RUN: mlir-translate --import-llvm --mlir-print-debuginfo %s | not mlir-translate --mlir-to-llvmir
; RUN: mlir-llvm-lsp import %s 2>&1 > %t.mlir | FileCheck %s --check-prefix=SAID --implicit-check-not=warning
; RUN: mlir-translate --mlir-to-llvmir %t.mlir | FileCheck %s --implicit-check-not=shared
; SAID: note: {{.*}}: some debug information{{$}}
; CHECK: DW_TAG_member, name: "own"

@s = global i32 0, !dbg !2

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!8}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, emissionKind: FullDebug, globals: !{!2})
!1 = !DIFile(filename: "s.cpp", directory: "")
!2 = !DIGlobalVariableExpression(var: !3, expr: !DIExpression())
!3 = distinct !DIGlobalVariable(name: "s", scope: !0, file: !1, type: !4, isDefinition: true)
!4 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "S", size: 32, elements: !{!5, !6})
!5 = !DIDerivedType(tag: DW_TAG_variable, name: "shared", scope: !4, baseType: !7, flags: DIFlagStaticMember)
!6 = !DIDerivedType(tag: DW_TAG_member, name: "own", scope: !4, baseType: !7, size: 32)
!7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!8 = !{i32 2, !"Debug Info Version", i32 3}
