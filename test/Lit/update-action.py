# RUN: %python %s
# END.
"""The code action Update CHECK Lines: where it is offered, what it changes, and when it refuses."""

from lsp import CAPABILITIES, Client, apply_edits

TEST = """// RUN: mlir-opt %s | FileCheck %s

// CHECK-LABEL: @stale
// CHECK-NEXT: llvm.return
func.func @stale() { return }

// A label alone is filled in when that is asked for.
// CHECK-LABEL: @bare
func.func @bare() { return }

func.func @new() { return }
"""
FILLED = "// CHECK-NEXT:    return{{$}}\n// CHECK-NEXT:  }\n"


def offers(document, needle):
    here = document.at(needle)
    actions = document.ask("textDocument/codeAction", range={"start": here, "end": here}, context={"diagnostics": []})
    return [action["command"] for action in actions if action["title"] == "Update CHECK Lines"]


def choose(client, command):
    """Returns the message, and the edit if there is one."""
    client.request("workspace/executeCommand", command)
    message = client.wait(lambda each: each.get("method") == "window/showMessage")["params"]["message"]
    if not message.startswith("Updated"):
        assert not [each for each in client.unclaimed if each.get("method") == "workspace/applyEdit"]
        return message, None
    return message, client.wait(lambda each: each.get("method") == "workspace/applyEdit")["params"]["edit"]


EDITS = {"workspace": {"applyEdit": True, "workspaceEdit": {"documentChanges": True}}}
with Client(capabilities={**CAPABILITIES, **EDITS}) as client:
    document = client.open(TEST)
    assert not offers(document, "mlir-opt") and not offers(document, "A label alone")

    def updated(needle):
        [command] = offers(document, needle)
        message, edit = choose(client, command)
        assert "built-in mlir-opt 22" in message, message
        [change] = edit["documentChanges"]
        assert change["textDocument"]["version"] == document.version
        return apply_edits(TEST, change["edits"])

    # The other functions stay as they are, even one that fails.
    assert updated("llvm.return") == TEST.replace("llvm.return", "return{{$}}")
    assert updated("func.func @bare") == TEST.replace("@bare\n", "@bare\n" + FILLED)
    new = "func.func @new() {"
    assert updated(new) == TEST.replace(new, f"// CHECK-LABEL: {new}\n{FILLED}{new}")

    [command] = offers(document, new)
    document.replace("llvm.return", "return")
    assert "edited in the meantime" in choose(client, command)[0]
    assert "needs a change" in choose(client, offers(document, "func.func @stale")[0])[0]

    document.replace("| FileCheck %s", "")
    assert not offers(document, new)
