# RUN: %python %s

import subprocess

from lsp import Client, apply_edits

TEXT = """\
llvm.func @"größe"(%a: i32) {
  %0 = llvm.add %a, %a : i64
  llvm.return
}

// -----

llvm.func @broken() {
  llvm.return %missing : i32
}
"""


def actions_for(document, diagnostic):
    actions = document.ask("textDocument/codeAction", range=diagnostic["range"], context={"diagnostics": []})
    return [action for action in actions if action["title"].startswith("Add expected")]


with Client() as client:
    document = client.open(TEXT)
    edits = []
    for diagnostic in document.diagnostics():
        [action] = actions_for(document, diagnostic)
        edits += action["edit"]["changes"][document.uri]
    text = apply_edits(TEXT, edits)
    assert "  // expected-error @below {{" in text and "// expected-note @below {{" in text, text
    subprocess.run(["mlir-opt", "--split-input-file", "--verify-diagnostics"], input=text.encode(), check=True)

    # What is expected is no longer an error, and needs no second comment.
    document = client.open(text)
    hints = document.diagnostics()
    assert [hint["severity"] for hint in hints] == [4, 4], hints
    assert not any(actions_for(document, hint) for hint in hints)
