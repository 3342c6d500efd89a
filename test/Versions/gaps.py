# RUN: %python %s
"""What MLIR 22 cannot express is marked in the preview, refused elsewhere, and hides no finding."""

import subprocess

from lsp import Client

TEXT = """\
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.func @f(%p: !llvm.ptr {llvm.readonly}) -> i64 {
    %address = llvm.ptrtoaddr %p : !llvm.ptr to i64
    llvm.store %address, %p : i64, !llvm.ptr
    llvm.return %address : i64
  }
}
"""
MISSING = "MLIR 22 cannot express 'llvm.ptrtoaddr'"


def run(*arguments):
    return subprocess.run(["mlir-llvm-lsp", *arguments, "-"], input=TEXT, capture_output=True, text=True)


with Client() as client:
    document = client.open(TEXT)
    assert sorted(document.codes()) == ["newer-syntax", "readonly-written", "unknown-dialect"], document.codes()
    preview = document.ask("mlirLlvm/translate")
    assert f'%2 = call i64 @"gap: {MISSING}"(ptr %0)\n  store i64 %2' in preview["text"], preview["text"]
    assert any(MISSING in note for note in preview["notes"])

for command in (["translate"], ["translate", "--emit=asm"], ["explain"]):
    result = run(*command)
    assert result.returncode == 1 and not result.stdout and f"error: {MISSING}" in result.stderr, (command, result)
in_initialiser = """llvm.mlir.global @g() : i64 {
  %p = llvm.mlir.zero : !llvm.ptr
  %address = llvm.ptrtoaddr %p : !llvm.ptr to i64
  llvm.return %address : i64
}"""
result = subprocess.run(["mlir-llvm-lsp", "translate", "-"], input=in_initialiser, capture_output=True, text=True)
assert f"error: {MISSING}" in result.stderr, result
with Client("--mlir-version=22") as client:
    preview = client.open(TEXT).ask("mlirLlvm/translate")
    assert not preview["text"] and "the file is for MLIR 22" in preview["error"]["message"], preview
assert run("check").returncode == 0 and "not checked: 'llvm.ptrtoaddr'" in run("check").stdout
assert run("check", "--require-checked").returncode == 1
