# RUN: %python %s
"""What backends say follows the text through edits, and across functions."""

from lsp import Client, text_of

FUNCTION = """
llvm.func @NAME(%a: i32) {
  %0 = llvm.inline_asm has_side_effects "mvol $1, $0", "=r,r" %a : (i32) -> i32
  llvm.return
}
"""
TEXT = "module attributes {} {" + FUNCTION.replace("NAME", "one") + FUNCTION.replace("NAME", "two") + "}\n"


def findings(document):
    return [(d["code"], d["range"]["start"]["line"], text_of(document.text, d["range"]))
            for d in document.diagnostics()]


with Client() as client:
    document = client.open(TEXT)
    assert findings(document) == [("asm-unchecked", 2, "llvm.inline_asm")]

    # The hint moves on when the first asm goes, and comes back with it.
    document.replace("%0 = llvm", "// %0 = llvm")
    assert findings(document) == [("asm-unchecked", 7, "llvm.inline_asm")]
    document.replace("// %0 = llvm", "%0 = llvm")
    assert findings(document) == [("asm-unchecked", 2, "llvm.inline_asm")]

    # Both functions share one question, and each gets the answer.
    document.replace("{}", '{llvm.target_triple = "x86_64"}')
    assert findings(document) == [("asm-backend", 2, "mvol"), ("asm-backend", 7, "mvol")]
    document.replace("  %0", "\n  %0")
    assert findings(document) == [("asm-backend", 3, "mvol"), ("asm-backend", 8, "mvol")]
    document.replace("mvol", "movl")
    assert findings(document) == [("asm-backend", 8, "mvol")]
