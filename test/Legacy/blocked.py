# RUN: %python %s
"""However the rewrite is asked for, the line that blocks it is named."""
import copy
import subprocess

from lsp import CAPABILITIES, Client, RequestError, apply_edits

BLOCKED = """llvm.func @f(%p: !llvm.ptr<i8>, %n: i64, %volatile: i1) {
  "llvm.intr.memcpy"(%p, %p, %n, %volatile) : (!llvm.ptr<i8>, !llvm.ptr<i8>, i64, i1) -> ()
  llvm.return
}
"""
PARTLY = BLOCKED + "// -----\nllvm.func @g(!llvm.ptr<f32>)\n"
REASON = "line 2 blocks the rewrite in MLIR 22's syntax: this operand is now the attribute 'isVolatile'"


def client_with(**support):
    capabilities = copy.deepcopy(CAPABILITIES)
    capabilities["textDocument"]["codeAction"].update(support)
    return Client(capabilities=capabilities)


def rewrite_of(document):
    context = {"diagnostics": [], "only": ["quickfix"]}
    [action] = document.ask("textDocument/codeAction", range=document.diagnostics()[0]["range"], context=context)
    return action


def shown(client):
    return client.wait(lambda message: message.get("method") == "window/showMessage")["params"]["message"]


for text in BLOCKED, PARTLY:
    assert REASON in subprocess.run(["mlir-llvm-lsp", "check", "--fix", "-"], input=text, capture_output=True,
                                    text=True).stderr

with client_with(disabledSupport=True) as client:
    assert REASON in rewrite_of(client.open(BLOCKED))["disabled"]["reason"]
    assert rewrite_of(client.open(PARTLY))["title"].endswith("except the chunk that line 2 blocks")

with client_with(dataSupport=True, resolveSupport={"properties": ["edit"]}) as client:
    try:
        raise AssertionError(client.request("codeAction/resolve", rewrite_of(client.open(BLOCKED))))
    except RequestError as error:
        assert REASON in str(error) and REASON in shown(client)
    document = client.open(PARTLY)
    edits = client.request("codeAction/resolve", rewrite_of(document))["edit"]["changes"][document.uri]
    assert apply_edits(PARTLY, edits) == PARTLY.replace("<f32>", "") and REASON in shown(client)
