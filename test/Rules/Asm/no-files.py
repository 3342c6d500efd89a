# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""Opening a file never shows what is in another."""
import json
import subprocess
from pathlib import Path

from lsp import Client

Path("secret.txt").write_text("canary_word and more\n")
X86 = 'llvm.target_triple = "x86_64-unknown-linux-gnu"'


def module(asm, attributes=X86):
    return f"""module attributes {{{attributes}}} {{
  llvm.func @f() {{
    llvm.inline_asm has_side_effects {json.dumps(asm)}, "" : () -> ()
    llvm.return
  }}
}}
"""


INCBIN = module('.incbin "secret.txt"')
READERS = [
    INCBIN,
    module('.include "secret.txt"\nmacro_from_that_file'),
    module('.irp x,lude\n.inc\\x "secret.txt"\n.endr'),
    module("nop", X86 + r', llvm.module_asm = [".irp x,bin", ".inc\\x \"secret.txt\"", ".endr"]'),
]

with Client() as client:
    for text in READERS:
        document = client.open(text)
        assert document.diagnostics() == [], text
        assert "canary" not in str(document.ask("textDocument/hover", position=document.at("llvm.inline_asm")))
        preview = document.ask("mlirLlvm/translate", emit="asm")
        assert "canary" not in str(preview) and "reads a file" in preview["error"]["message"], preview
    # The same workers can still open what they need, and asm that only mentions the word is checked.
    assert client.open(module("nopz # .include")).codes() == ["asm-backend"]

command = ["mlir-llvm-lsp", "translate", "--emit=asm", "-"]
translated = subprocess.run(command, input=INCBIN, capture_output=True, text=True)
assert translated.returncode == 0 and "canary_word" in translated.stdout, translated

# No other command opens them, and our own refusal is no fault of the backend's to reduce.
Path("reader.mlir").write_text(READERS[1])
explained = subprocess.run(["mlir-llvm-lsp", "explain", "reader.mlir"], capture_output=True, text=True)
assert "reads a file" in explained.stderr and "canary" not in explained.stderr + explained.stdout, explained
reduced = subprocess.run(["mlir-llvm-lsp", "reduce", "reader.mlir"], capture_output=True, text=True)
assert reduced.returncode == 2 and "reads a file" in reduced.stderr and not reduced.stdout, reduced
