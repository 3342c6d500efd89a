# RUN: rm -rf %t && mkdir -p %t && %python %s %t
"""The diagnostics follow a program that is built, rebuilt or removed, without an edit."""

import sys
from pathlib import Path

from lsp import Client

folder = Path(sys.argv[1])
SOURCE = """\
module attributes {ttg.target = "cuda:80"} {
  llvm.func @f() {
    llvm.inline_asm has_side_effects "membar.cta;", "" : () -> ()
    llvm.return
  }
}
"""
WORKS, CRASHES, IS_GONE = ("true", None), ("kill -SEGV $$", "crashed"), (None, "was not found")


def build(program, body):
    draft = folder / "draft"
    draft.write_text(f"#!/bin/sh\n{body}\n")
    draft.chmod(0o755)
    draft.rename(program)


for key in "tool", "ptxas":
    program = folder / key
    (folder / ".mlir-llvm-lsp.yaml").write_text(f"{key}: ./{key}\n")
    with Client("--allow-tools", root=folder) as client:
        document = client.open(SOURCE, (folder / "a.mlir").as_uri())
        assert document.codes() == ["tool-failed"]
        for body, reason in WORKS, CRASHES, WORKS, IS_GONE, CRASHES, IS_GONE, WORKS:
            if body:
                build(program, body)
            else:
                program.unlink()
            client.wait(lambda message: message.get("method") == "mlirLlvm/projectChanged")
            found = [each["message"] for each in document.diagnostics()]
            assert [reason in message for message in found] == [True] if reason else not found, (key, found)

        # Nothing watches the program while the file is closed.
        document.close()
        program.unlink()
        assert client.open(SOURCE, document.uri).codes() == ["tool-failed"], key
