# RUN: %python %s
from lsp import Client, RequestError


def error_of(client, method, params):
    try:
        client.request(method, params)
    except RequestError as error:
        return error.code


def answer_to(client, body):
    client.send_bytes(body)
    reply = client.wait(lambda message: "error" in message)
    return reply["id"], reply["error"]["code"]


HOVER = {"textDocument": {"uri": "file:///test.mlir"}, "position": {"line": 0, "character": 0}}

client = Client(initialize=False)
assert error_of(client, "textDocument/hover", HOVER) == -32002
client.request("initialize", {"capabilities": {}})
assert error_of(client, "initialize", {"capabilities": {}}) == -32600
assert error_of(client, "no/such", {}) == -32601
assert error_of(client, "textDocument/hover", {"position": 1}) == -32602
assert error_of(client, "textDocument/hover", HOVER) == -32602  # It is not open.
assert answer_to(client, b'{"jsonrpc": "2.0", "id": 1, "meth') == (None, -32700)
assert answer_to(client, b"[" * 1_000_000) == (None, -32700)
assert answer_to(client, b'"\xff"') == (None, -32700)
assert answer_to(client, b"[]") == (None, -32600)
assert answer_to(client, b'{"id": "a", "method": "shutdown"}') == ("a", -32600)
assert answer_to(client, b'{"jsonrpc": "2.0", "id": 7}') == (7, -32600)
assert answer_to(client, b'["\\\\", ' + b"[" * 1_000_000) == (None, -32700)  # The string has ended.
assert answer_to(client, b'["\\"' + b"[" * 1000 + b'"]') == (None, -32600)  # It has not.
assert answer_to(client, b"[" + b'{"a":1},' * 1_000_000 + b"0]") == (None, -32700)  # 4 GB, once parsed.
assert error_of(client, "exit", None) == -32601  # As a request, it ends nothing.
client.notify("textDocument/didChange", {"textDocument": {"uri": "file:///none"}, "contentChanges": []})
client.notify("textDocument/didOpen", None)

# A position out of bounds means the nearest one.
document = client.open("llvm.func @f()\n")
beyond = {"start": {"line": 0, "character": 99}, "end": {"line": 9, "character": 0}}
document.change({"range": beyond, "text": " -> i1"})
assert "declare i1 @f()" in document.ask("mlirLlvm/translate")["text"]
assert "@f" in document.ask("textDocument/hover", position={"line": -1, "character": -1})["contents"]["value"]

# Bytes that are not UTF-8 reach a message.
document = client.open('llvm.func @"\\FF"()\nllvm.func @"\\FF"()')
assert "\ufffd" in document.diagnostics()[0]["message"]

client.request("shutdown", None)
assert error_of(client, "textDocument/hover", HOVER) == -32600
client.notify("exit", None)
assert client.process.wait(60) == 0

# Without `shutdown`, and when the input ends inside a message, the status is 1.
client = Client()
client.notify("exit", None)
assert client.process.wait(60) == 1
client = Client()
client.process.stdin.write(b"Content-Length: 100\r\n\r\n{")
client.process.stdin.close()
assert client.process.wait(60) == 1

# A length past all reason is skipped, and the next message is served.
with Client() as client:
    client.process.stdin.write(b"Content-Length: 99999999999\r\n\r\n")
    assert client.open("").diagnostics() == []

# So is the body of a message that is too long, or that has no length.
for header in b"Content-Length: %d" % (2**30 + 1), b"Content-Type: none":
    with Client() as client:
        client.process.stdin.write(header + b'\r\n\r\n{"text": "Content"}')
        assert client.open("").diagnostics() == []

# Nobody reads stderr here, and the log is many times the size of its pipe.
with Client("--log=verbose") as client:
    for n in range(20):
        assert client.open("// " + "x" * 100_000).diagnostics() == []
