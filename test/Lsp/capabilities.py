# RUN: %python %s
"""A client is sent only what it has announced."""
import copy

from lsp import CAPABILITIES, Client, apply_edits

TEXT = """llvm.func @f(%p: !llvm.ptr {llvm.readonly}, %v: i32) {
  llvm.store %v, %p : i32, !llvm.ptr
  llvm.call @f(%p, %v) : (!llvm.ptr, i32) -> ()
  llvm.return
}
"""
OLD = "llvm.func @f(%p: !llvm.ptr<f32>)\n"


def actions_at(document, needle):
    return document.ask("textDocument/codeAction", range=dict(start=document.at(needle), end=document.at(needle)))


with Client(capabilities={"workspace": {"applyEdit": True}}) as client:
    assert client.capabilities["renameProvider"] is True and client.capabilities["codeActionProvider"] is True
    document = client.open(TEXT)
    assert "relatedInformation" not in document.diagnostics()[0]
    hover = document.ask("textDocument/hover", position=document.at("llvm.store"))["contents"]
    assert hover["kind"] == "plaintext" and "store i32" in hover["value"] and "```" not in hover["value"]
    [signature] = document.ask("textDocument/signatureHelp", position=document.at("%p, %v)"))["signatures"]
    assert all(each["label"] in signature["label"] for each in signature["parameters"])
    items = document.ask("textDocument/completion", position=document.at("ptr, i32) ->"))["items"]
    assert items and all(item["kind"] <= 18 for item in items)
    client.request("workspace/executeCommand", actions_at(document, "llvm.store")[0])
    edit = client.wait(lambda message: message.get("method") == "workspace/applyEdit")["params"]["edit"]
    assert "readonly" not in apply_edits(TEXT, edit["changes"][document.uri])

pulls = {"textDocument": {"diagnostic": {}}, "workspace": {"diagnostics": {"refreshSupport": True}}}
with Client(capabilities=pulls) as client:
    client.notify("workspace/didChangeConfiguration", {"settings": {"mlirLlvm": {"rules": {"disabled": ["asm-dead"]}}}})
    client.wait(lambda message: message.get("method") == "workspace/diagnostic/refresh")
    # In one write, so that the check cannot have ended.
    item = {"uri": "a:b", "version": 1, "text": TEXT * 5000}
    client.send_all({"method": "textDocument/didOpen", "params": {"textDocument": item}},
                    {"id": "pull", "method": "textDocument/diagnostic", "params": {"textDocument": {"uri": "a:b"}}},
                    {"method": "$/cancelRequest", "params": {"id": "pull"}})
    assert client.wait(lambda message: message.get("id") == "pull")["error"]["code"] == -32800

resolves = copy.deepcopy(CAPABILITIES)
resolves["textDocument"]["codeAction"].update(dataSupport=True, resolveSupport={"properties": ["edit"]})
for capabilities in CAPABILITIES, resolves:
    with Client(capabilities=capabilities) as client:
        # It is asked for while the later chunks are still being checked.
        document = client.open("// -----\n".join([OLD] * 300))
        action, *others = actions_at(document, "!llvm.ptr")
        assert action["isPreferred"] and not any(each.get("isPreferred") for each in others)
        if capabilities is resolves:
            action = client.request("codeAction/resolve", action)
        assert "<f32>" not in apply_edits(document.text, action["edit"]["changes"][document.uri])
