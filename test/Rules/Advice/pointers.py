# RUN: %python %s %S
"""Advice on pointers is given only where it is proven, and leads into callees."""
import sys
from pathlib import Path

from lsp import Client, read, text_of

here = Path(sys.argv[1])


def titles(document, needle):
    place = {"start": document.at(needle), "end": document.at(needle)}
    return [action["title"] for action in document.ask("textDocument/codeAction", range=place, context={})]


with Client() as client:
    plain = client.open("llvm.func @f(%p: !llvm.ptr) -> i8 {\n"
                        "%0 = llvm.load %p : !llvm.ptr -> i8\nllvm.return %0 : i8}")
    assert any("readonly" in title for title in titles(plain, "%p"))
    for name, unproven in ("pointer-slot", "readonly"), ("pointer-coroutine", "nocapture"):
        document = client.open(read(here / f"Inputs/{name}.mlir"))
        assert not any(unproven in title for title in titles(document, "%p:")), name

    document = client.open(read(here / "Inputs/pointer-readnone-fix.mlir"))
    offered = titles(document, "llvm.store")
    assert offered[0] == "Remove llvm.readnone" and not any("writeonly" in title for title in offered)

    document = client.open(read(here / "../../Inputs/readonly-in-callee.mlir"))
    document.replace("  \n", "  llvm.store %v, %s : i32, !llvm.ptr\n")
    [written] = document.diagnostics()
    steps = [(note["location"]["range"]["start"]["line"] + 1, text_of(document.text, note["location"]["range"]))
             for note in written["relatedInformation"]]
    assert {(11, "llvm.getelementptr"), (7, "llvm.call"), (2, "llvm.getelementptr"), (3, "llvm.store")} <= {*steps}
