# One line of 10 MB, with a character that makes columns differ from bytes.
# RUN: %python %s
from lsp import Client, text_of

COUNT = 20_000
GLOBAL = 'llvm.mlir.global @g{n}("😀{padding}") '
TEXT = "".join(GLOBAL.format(n=n, padding="x" * 480) for n in range(COUNT)) + "llvm.func @f() { llvm.return }"
assert len(TEXT) > 10_000_000

with Client() as client:
    document = client.open(TEXT)
    assert document.diagnostics() == []
    symbols = document.ask("textDocument/documentSymbol")
    assert len(symbols) == COUNT + 1 and text_of(TEXT, symbols[-1]["selectionRange"]) == "@f"
    assert "ret void" in document.ask("textDocument/hover", position=document.at("llvm.return"))["contents"]["value"]

    document.replace("llvm.return", "llvm.retrun")
    [typo] = document.diagnostics()
    assert text_of(document.text, typo["range"]) == "llvm.retrun", typo
