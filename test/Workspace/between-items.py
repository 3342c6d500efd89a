# RUN: %python %s
"""The editor finds a fault that lies between items, as `check` does."""

from lsp import Client

SOUND = """module attributes {llvm.target_triple = "x86_64-pc-windows-msvc"} {
  llvm.comdat @c { llvm.comdat_selector @key any }
  llvm.mlir.global external @key(1 : i32) : i32
  llvm.mlir.global @user(1 : i32) comdat(@c::@key) : i32
  llvm.func @last(i32)
FILLER}
"""
LARGE = "".join(f"  llvm.func @f{n}(i32, i32, i32, i32) -> i32\n" for n in range(2000))


def is_refused(diagnostics):
    return [d["code"] for d in diagnostics] == ["llvm-verifier"]


with Client() as client:
    for filler in "", LARGE:
        text = SOUND.replace("FILLER", filler)
        assert is_refused(client.open(text.replace("external", "private")).diagnostics())
        document = client.open(text)
        assert document.diagnostics() == []
        document.replace("external", "private")
        document.published(is_refused)

        # An edit elsewhere makes it neither blink nor go missing from the answer to a pull.
        document.replace("@last(i32", "@last(i64")
        assert is_refused(document.published()) and is_refused(document.diagnostics())
        document.replace("private", "external")
        assert document.diagnostics() == []
        document.replace("external", "private")
        assert is_refused(document.diagnostics())
