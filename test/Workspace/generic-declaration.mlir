// A declaration in generic form has an empty region, and is no definition in its callers' slices. Only a call
// of a definition needs a location. The second chunk keeps the file from being checked in one pass.
// RUN: mlir-translate --mlir-to-llvmir --split-input-file %s > /dev/null
// RUN: mlir-llvm-lsp check %s | count 0

#file = #llvm.di_file<"a.c" in "/">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = true, emissionKind = Full>
#type = #llvm.di_subroutine_type<>
#callee = #llvm.di_subprogram<scope = #file, name = "callee", file = #file, type = #type>
#caller = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, name = "caller", subprogramFlags = Definition, type = #type>
"llvm.func"() <{function_type = !llvm.func<void ()>, sym_name = "callee"}> ({
}) : () -> () loc(fused<#callee>["a.c":1:1])
llvm.func @caller() {
  llvm.call @callee() : () -> () loc(unknown)
  llvm.return loc("a.c":3:1)
} loc(fused<#caller>["a.c":2:1])

// -----
llvm.func @other()
