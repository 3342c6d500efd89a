# RUN: %python %s
# REQUIRES: system-linux
"""What is known to crash the translator kills no more workers."""
from lsp import Client

with Client() as client:
    document = client.open("nvvm.barrier0\nllvm.func @f()\n")
    assert document.codes() == ["translation"]

    def hover(column):
        return document.ask("textDocument/hover", position={"line": 0, "character": column})["contents"]["value"]

    assert "the translator crashes" in hover(0)
    workers = set(client.workers())
    for column in range(1, 8):
        assert "the translator crashes" in hover(column)
    assert "crashes" in document.ask("mlirLlvm/translate")["error"]["message"]
    assert workers and workers <= set(client.workers())
