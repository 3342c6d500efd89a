# RUN: rm -rf %t && mkdir %t && %python %s %t
"""`mlirLlvm/mlirVersion` follows edits, settings and the project file."""

import sys
from pathlib import Path

from lsp import Client

METHOD = "mlirLlvm/mlirVersion"
TEXT = "llvm.func @f(%p: !llvm.ptr) {\n  %v = llvm.load %p : !llvm.ptr -> i32\n  llvm.return\n}\n"

with Client() as client:
    document = client.open(TEXT)
    assert document.ask(METHOD) == {"version": 22, "origin": "default"}
    document.replace("  llvm.return", "  %t = llvm.mlir.none : token\n  llvm.return")
    assert document.ask(METHOD) == {"version": 23, "origin": "syntax"}
    document.replace("%p :", "%p <alignment = 4> :")
    assert document.ask(METHOD) == {"version": 24, "origin": "syntax"}
    document.replace("llvm.return", "llvm.retu")
    assert document.ask(METHOD) == {"version": 24, "origin": "syntax"}
    document.replace(document.text, TEXT)
    assert document.ask(METHOD) == {"version": 22, "origin": "default"}

    log = client.open("// -----// IR Dump After CSE (cse) //----- //\n" + TEXT, "file:///log.mlir")
    assert log.ask(METHOD) is None

    client.notify("workspace/didChangeConfiguration", {"settings": {"mlirLlvm": {"mlirVersion": 23}}})
    assert document.ask(METHOD) == log.ask(METHOD) == {"version": 23, "origin": "settings"}

    project = Path(sys.argv[1]).resolve() / ".mlir-llvm-lsp.yaml"
    project.write_text("mlirVersion: 20\n")
    inside = client.open(TEXT, project.with_name("a.mlir").as_uri())
    assert inside.ask(METHOD) == {"version": 20, "origin": "settings", "projectFile": str(project)}
