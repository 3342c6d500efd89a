# Whatever stands in any field of any message, each request gets one reply and the server goes on.
# RUN: %python %s
from lsp import Client

URI = "file:///test.mlir"
TEXT = "llvm.func @f(%x: i32) { // é\n  llvm.call @f(%x) : (i32) -> ()\n  llvm.return\n}\n"
JUNK = [None, True, -1, 2**31 - 1, -2**31, 2**63, 1e300, "", "\0", [], {}]

DOCUMENT = {"textDocument": {"uri": URI}}
PLACE = {"line": 1, "character": 13}
SPAN = {"start": {"line": 0, "character": 3}, "end": PLACE}
AT = {**DOCUMENT, "position": PLACE}
OVER = {**DOCUMENT, "range": SPAN}
REQUESTS = {
    **{f"textDocument/{name}": DOCUMENT for name in (
        "diagnostic", "documentLink", "documentSymbol", "foldingRange", "semanticTokens/full")},
    **{f"textDocument/{name}": AT for name in (
        "completion", "definition", "documentHighlight", "hover", "prepareCallHierarchy", "prepareRename",
        "signatureHelp")},
    **{f"textDocument/{name}": OVER for name in ("inlayHint", "rangeFormatting", "semanticTokens/range")},
    **{f"callHierarchy/{name}": {"item": {"uri": URI, "selectionRange": {"start": PLACE, "end": PLACE}}} for name in (
        "incomingCalls", "outgoingCalls")},
    "textDocument/codeAction": {**OVER, "context": {"only": ["source"]}},
    "textDocument/formatting": {**DOCUMENT, "options": {"tabSize": 2, "insertSpaces": True}},
    "textDocument/references": {**AT, "context": {"includeDeclaration": True}},
    "textDocument/rename": {**AT, "newName": "g"},
    "textDocument/selectionRange": {**DOCUMENT, "positions": [PLACE]},
    "workspace/executeCommand": {"command": "mlirLlvm.translate", "arguments": [AT]},
    "workspace/symbol": {"query": "f"},
    "mlir/convertToBytecode": {"uri": URI},
    "mlirLlvm/import": {"text": "declare void @f()"},
    "mlirLlvm/mlirVersion": DOCUMENT,
    "mlirLlvm/runInputs": AT,
    "mlirLlvm/runLines": AT,
    "mlirLlvm/target": AT,
    "mlirLlvm/testOutput": {**AT, "runLine": 0},
    "mlirLlvm/translate": {**AT, "scope": "function", "emit": "llvm", "optLevel": 0, "hideDebugInfo": True},
}
NOTIFICATIONS = {
    "$/cancelRequest": {"id": 1},
    "textDocument/didOpen": {"textDocument": {"uri": URI, "version": 1, "text": TEXT}},
    "textDocument/didChange": {
        "textDocument": {"uri": URI, "version": 2}, "contentChanges": [{"range": SPAN, "text": "x"}]},
    "mlirLlvm/testOutputClosed": DOCUMENT,
    "textDocument/didClose": DOCUMENT,
    "workspace/didChangeConfiguration": {"settings": {"mlirLlvm": {
        "target": {"triple": "x86_64", "cpu": "", "features": ""}, "rules": {"disabled": ["asm-dead"]},
        "passPipeline": ""}}},
}


def spoilt(value):
    """Copies of `value`, each with one part replaced by junk."""
    yield from JUNK
    if isinstance(value, dict):
        yield from ({**value, key: bad} for key in value for bad in spoilt(value[key]))
    elif isinstance(value, list):
        yield from ([bad] for bad in spoilt(value[0]))


with Client() as client:
    client.open(TEXT, URI)
    for method, params in REQUESTS.items():
        assert client.request(method, params) is not None or method.endswith("signatureHelp"), method
        for request in [client.start(method, bad) for bad in spoilt(params)]:
            client.wait(lambda message: message.get("id") == request)

    for method, params in NOTIFICATIONS.items():
        for bad in spoilt(params):
            client.notify(method, bad)
            assert client.open(TEXT, URI).diagnostics() == [], (method, bad)
    assert not any("id" in message for message in client.unclaimed)
