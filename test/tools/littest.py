"""A small lit test for the editor's requests. `RUN` is spelt so that lit does not take it for its own."""

RUN = "// RUN" + ":"
TEST = f"""{RUN} mlir-opt %s -convert-to-llvm | FileCheck %s
{RUN} mlir-opt %s -convert-to-llvm | mlir-translate --mlir-to-llvmir \\
{RUN}   | FileCheck %s --check-prefix=IR

// é CHECK-LABEL: llvm.func @twice
// IR-LABEL: define i32 @twice
func.func @twice(%x: i32) -> i32 {{
  // CHECK: llvm.add
  // IR: add i32
  %sum = arith.addi %x, %x : i32
  return %sum : i32
}}
"""


def marked(document, diagnostics):
    """Returns the code of each diagnostic, with the text of its line."""
    lines = document.text.splitlines()
    return [(each["code"], lines[each["range"]["start"]["line"]].strip()) for each in diagnostics]
