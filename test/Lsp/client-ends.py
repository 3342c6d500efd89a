# RUN: %python %s
"""The server ends with the process that `processId` names, though its stdin stays open."""
import subprocess

from lsp import Client


def started_for(pid):
    client = Client(initialize=False)
    client.request("initialize", {"capabilities": {}, "processId": pid})
    assert client.open("llvm.func @f()").diagnostics() == []
    return client


editor = subprocess.Popen(["cat"], stdin=subprocess.PIPE)
orphan = started_for(editor.pid)
editor.stdin.close()
editor.wait()
assert orphan.process.wait(60) == 1

# An id that means nothing here, as from outside a container, is no reason to end.
with started_for(editor.pid) as client:
    assert client.open("llvm.func @g()").diagnostics() == []
