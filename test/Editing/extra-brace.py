# RUN: %python %s
"""A `}` that is typed twice is the one error, and every name still leads where it did."""

import re

from lsp import Client, apply_edits

INDENTED = """\
#here = loc("a.c":1:1)
module {
  llvm.func @first(%c: i1) {
    scf.if %c {
      llvm.call @helper() : () -> ()
    }
    llvm.call @helper() : () -> ()
    llvm.return
  }
  llvm.func @helper() {
    llvm.return loc(#here)
  }
  // A comment.
  llvm.func @last() {
    llvm.call @helper() : () -> ()
    llvm.return
  }
}
"""
FLAT = re.sub(r"(?m)^  ", "", INDENTED)
NESTED = "module {\n" + re.sub(r"(?m)^(?=.)", "  ", INDENTED.partition("\n")[2].replace(" loc(#here)", "")) + "}\n"


def references(document):
    return len(document.ask("textDocument/references", position=document.at("@helper() {")))


with Client() as client:
    for text in INDENTED, FLAT, NESTED:
        document = client.open(text)
        assert not document.diagnostics() and references(document) == 4
        for brace in re.finditer(r"(?m)^( *)\}$", text):
            for extra in "}", " }", f"\n{brace[1]}}}":
                end = brace.end()
                document.edit(end, end, extra)
                fresh = client.open(document.text, "file:///fresh.mlir")
                for each in document, fresh:
                    [error] = each.diagnostics()
                    mended = apply_edits(each.text, [{"range": error["range"], "newText": ""}])
                    assert re.sub(r"\s+\n", "\n", mended) == text, (each.text, error)
                    assert references(each) == 4, each.text
                document.edit(end, end + len(extra), "")

    # An op that is added after a module's brace makes that brace the extra one.
    document = client.open("module {\nllvm.func @f()\n}\n}\n")
    assert [error["range"]["start"]["line"] for error in document.diagnostics()] == [3]
    document.replace("}\n}", "}\nllvm.func @g()\n}")
    assert [error["range"]["start"]["line"] for error in document.diagnostics()] == [2]
