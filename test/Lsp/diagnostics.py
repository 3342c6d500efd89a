# RUN: %python %s
from urllib.parse import unquote, urlparse

from lsp import Client, apply_edits, read, text_of

LEFTOVER = 'llvm.func @f(%x: i32) {\n  %0 = "shop.op"(%x) : (i32) -> i32\n  llvm.return\n}\n'

with Client() as client:
    # Pushed with each version, and cleared when the fault goes.
    document = client.open("llvm.func @g(i32)\nllvm.func @f(%x: i32) {\n"
                           "  llvm.call @g(%x) : (i32) -> ()\n  llvm.return\n}")
    assert document.published() == []
    document.replace("@g(i32)", "@g(i64)")
    [mismatch] = document.published(bool)
    assert mismatch["range"]["start"]["line"] == 2
    document.edit(0, 0, "\n\n")
    assert document.published(bool)[0]["range"]["start"]["line"] == 4
    document.change({"text": document.text.replace("i64", "i32")})
    document.published(lambda found: not found)

    # As people save files, and as editors name them.
    TEXT = 'llvm.func @f() {\n  %0 = llvm.mlir.undef {a = "é😀"} : i32 %1 = llvm.add %0, %y : i32\n  llvm.return\n}\n'
    [clean] = client.open(TEXT).diagnostics()
    assert text_of(TEXT, clean["range"]) == "%y"
    for uri, text in [("untitled:Untitled-1", TEXT), ("file:///a%20b/c d.mlir", TEXT.replace("\n", "\r\n")),
                      ("vscode-vfs://x/test.mlir", "\ufeff" + TEXT), ("file:///cr.mlir", TEXT.replace("\n", "\r"))]:
        document = client.open(text, uri)
        assert document.diagnostics() == [clean], uri
        document.replace("%y", "%0")
        assert document.diagnostics() == [], uri

    # A rule can be turned off everywhere, or silenced on one line.
    document = client.open(LEFTOVER.replace("\n", "\r\n"))
    [leftover] = document.diagnostics()
    for disabled, codes in (["not-translated"], []), ([], ["not-translated"]):
        client.notify("workspace/didChangeConfiguration", {"settings": {"mlirLlvm": {"rules": {"disabled": disabled}}}})
        assert document.codes() == codes
    actions = document.ask("textDocument/codeAction", range=leftover["range"], context={"diagnostics": []})
    [ignore] = [action for action in actions if action["title"].startswith("Ignore")]
    # It is no quick fix, and an editor that runs every source action on saving does not get it.
    for context, count in (({"only": ["quickfix"]}, 0), ({"only": ["source.silence"], "triggerKind": 1}, 2),
                           ({"only": ["source.silence"], "triggerKind": 2}, 0)):
        context["diagnostics"] = []
        assert len(document.ask("textDocument/codeAction", range=leftover["range"], context=context)) == count
    silenced = apply_edits(document.text, ignore["edit"]["changes"][document.uri])
    assert "{\r\n  // mlir-llvm-lsp: ignore not-translated\r\n  %0" in silenced
    assert client.open(silenced).diagnostics() == []

# A file full of errors does not get its whole list again for each of them.
with Client() as client:
    document = client.open("".join(f"llvm.func internal @f{n}()\n" for n in range(400)))
    document.published(lambda found: len(found) == 400)
    assert sum(len(message["params"]["diagnostics"]) for message in client.unclaimed) < 20 * 400

with Client(options={"rules": {"disabled": ["nonsense"]}}) as client:
    warning = client.wait(lambda message: message.get("method") == "window/showMessage")
    assert "no rule 'nonsense'" in warning["params"]["message"]

# A client that can only pull is pushed nothing.
with Client(capabilities={"textDocument": {"diagnostic": {}}}) as client:
    assert "diagnosticProvider" in client.capabilities
    assert client.open(LEFTOVER).codes() == ["not-translated"]
    assert client.unclaimed == []

with Client(capabilities={"textDocument": {"publishDiagnostics": {"codeDescriptionSupport": True}}}) as client:
    [leftover] = client.open(LEFTOVER).diagnostics()
    assert read(unquote(urlparse(leftover["codeDescription"]["href"]).path)).startswith("# not-translated\n")
