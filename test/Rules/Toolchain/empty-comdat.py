# RUN: %python %s
"""No query crashes on a reference into an empty `llvm.comdat`."""

import subprocess

from lsp import Client

FUNCTION = """llvm.func linkonce_odr @f(%x: i32) -> i32 comdat(@c::@f) {
  %0 = llvm.add %x, %x : i32
  llvm.return %0 : i32
}
"""

with Client() as client:
    for content in "", "// none yet", "llvm.comdat_selector @g any":
        text = f"llvm.comdat @c {{\n{content}\n}}\n{FUNCTION}"
        document = client.open(text)
        assert {found["code"] for found in document.diagnostics()} == {"verifier"}, document.diagnostics()
        assert "add i32" in document.ask("textDocument/hover", position=document.at("llvm.add"))["contents"]["value"]
        document.close()
        translated = subprocess.run(["mlir-llvm-lsp", "translate", "-"], input=text, capture_output=True, text=True)
        assert translated.returncode == 1, translated
        assert "comdat" in translated.stderr and "crash" not in translated.stderr, translated.stderr
