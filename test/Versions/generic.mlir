// In generic form our parser takes any op and any property, so it refuses nothing that shows the version.
// RUN: mlir-llvm-lsp translate %s 2>&1 | FileCheck %s --implicit-check-not=warning --implicit-check-not=error

// CHECK: remark: this is the syntax of MLIR 23 or later
// CHECK: call void (...) @llvm.fake.use(i32 %0)
// CHECK: attributes #0 = { cold noreturn }
"llvm.func"() <{cold, function_type = !llvm.func<void ()>, noreturn, sym_name = "die"}> ({
}) : () -> ()
"llvm.func"() <{function_type = !llvm.func<void (i32)>, sym_name = "f"}> ({
^bb0(%a: i32):
  "llvm.intr.fake.use"(%a) : (i32) -> ()
  "llvm.return"() : () -> ()
}) : () -> ()
