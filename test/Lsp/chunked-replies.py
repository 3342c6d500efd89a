# Requests about the whole of a large document give way to everything else.
# RUN: %python %s
from pathlib import Path

from lsp import Client, position

COUNT = 20_000
FUNCTION = '  llvm.func @f{n}(%x: !int) {{ // é\n    llvm.return loc("chunked-replies.py":{n}:1)\n  }}\n'
TEXT = "!int = i32 module {\n" + "".join(FUNCTION.format(n=n) for n in range(COUNT)) + "}\n"
URI = Path(__file__).with_suffix(".mlir").as_uri()
PARAMS = {"textDocument": {"uri": URI}}
START = position(TEXT, 0)


def first_reply_if_followed_by(**message):
    client.send_all({"id": "tokens", "method": "textDocument/semanticTokens/full", "params": PARAMS}, message)
    return client.wait(lambda reply: "id" in reply)


with Client() as client:
    document = client.open(TEXT, URI)
    assert document.diagnostics() == []

    # The steps add up to the whole.
    [module] = document.ask("textDocument/documentSymbol")
    assert [symbol["name"] for symbol in module["children"]] == [f"f{n}" for n in range(COUNT)]
    assert [fold["startLine"] for fold in document.ask("textDocument/foldingRange")] == [0, *range(1, 3 * COUNT, 3)]
    assert len(document.ask("textDocument/documentLink")) == COUNT
    assert len(document.ask("textDocument/documentHighlight", position=START)) == COUNT + 1
    tokens = document.ask("textDocument/semanticTokens/range", range={"start": START, "end": position(TEXT, len(TEXT))})

    later = {"id": "later", "method": "textDocument/selectionRange", "params": {**PARAMS, "positions": [START]}}
    assert first_reply_if_followed_by(**later)["id"] == "later"
    assert client.result("tokens") == tokens

    assert first_reply_if_followed_by(method="$/cancelRequest", params={"id": "tokens"})["error"]["code"] == -32800
    change = {**PARAMS, "contentChanges": [{"range": {"start": START, "end": START}, "text": " "}]}
    assert first_reply_if_followed_by(method="textDocument/didChange", params=change)["error"]["code"] == -32801
    assert first_reply_if_followed_by(method="textDocument/didClose", params=PARAMS)["error"]["code"] == -32801
