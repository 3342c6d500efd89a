# RUN: %python %s %root/test/Inputs
import sys
from pathlib import Path

from lsp import CAPABILITIES, Client, RequestError, apply_edits, cursors, read, text_of

inputs = Path(sys.argv[1])
CALL = "llvm.func @other()\nllvm.func @callee()\nllvm.func @f() {\n  llvm.call @‸callee() : () -> ()\n}"

with Client() as client:
    def completed(marked):
        """Each completion, and the text once it is accepted."""
        text, [place] = cursors(marked)
        items = client.open(text).ask("textDocument/completion", position=place)["items"]
        return {item["textEdit"]["newText"]: apply_edits(text, [item["textEdit"]]) for item in items}

    def offered(op):
        return completed(f"llvm.func @f(%a: i32, %x: f32, %p: !llvm.ptr) {{\n  %0 = {op}\n  llvm.return\n}}")

    assert "nsw" in offered("llvm.add %a, %a overflow<‸> : i32")
    assert "nnan" in offered("llvm.fadd %x, %x {fastmathFlags = #llvm.fastmath<‸>} : f32")
    assert any(each.endswith("f32") for each in offered("llvm.mlir.undef : vector<4x‸>"))
    assert "ptr" in offered("llvm.mlir.undef : !llvm.array<4 x ‸>")
    assert "i32" in offered("llvm.mlir.undef : !llvm.struct<(‸)>")
    assert "inbounds" in offered("llvm.getelementptr ‸")
    assert "call @othercallee()" in completed(CALL)["@other"]
    aliases = completed("!above = i32\nllvm.func @f(!‸)\n!below = i64\n")
    assert any("above" in each for each in aliases) and not any("below" in each for each in aliases)

    def hover(document, needle):
        return document.ask("textDocument/hover", position=document.at(needle))["contents"]["value"]

    document = client.open(read(inputs / "broken-function.mlir"))
    assert "until the syntax error" in hover(document, "llvm.add") and "mul i32" in hover(document, "llvm.mul")
    document = client.open("""llvm.func @f() attributes {no_inline, target_cpu = "znver4",
        memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none,
                                              errnoMem = none, targetMem0 = none, targetMem1 = none>} {
      llvm.br ^next
    ^next:
      llvm.return
    }""")
    for needle, word in ("no_inline", "noinline"), ("target_cpu", "target-cpu"), ("#llvm.mem", "argMem"):
        assert word in hover(document, needle) and "define void" not in hover(document, needle), hover(document, needle)
    assert "^next" in hover(document, "^next:")

    document = client.open(read(inputs / "stray-brace.mlir"))
    edits = document.ask("textDocument/rename", position=document.at("@helper() {"), newName="aid")["changes"]
    assert apply_edits(document.text, edits[document.uri]) == document.text.replace("@helper", "@aid")
    # The layout puts the last function outside the module, but the last brace says otherwise.
    document.replace("}}", "}")
    document.replace("  llvm.func @last", "}\nllvm.func @last")
    try:
        document.ask("textDocument/rename", position=document.at("@helper() {"), newName="aid")
        raise AssertionError("it cannot see every place")
    except RequestError as error:
        assert "line" in str(error)

    def formatted(text, **options):
        edits = client.open(text).ask("textDocument/formatting", options=dict(tabSize=2, insertSpaces=True, **options))
        return apply_edits(text, edits)

    assert "\n    call @h(%n, %c) : (index, i1) -> ()\n    return" in formatted(read(inputs / "badly-indented.mlir"))
    assert formatted("llvm.func @f() \n\n\n", trimFinalNewlines=True) == "llvm.func @f()\n"
    assert formatted("llvm.func @f() ", insertFinalNewline=True, trimTrailingWhitespace=False) == "llvm.func @f() \n"

CAPABILITIES["textDocument"]["completion"]["completionItem"]["insertReplaceSupport"] = True
with Client() as client:
    text, [place] = cursors(CALL)
    edit = client.open(text).ask("textDocument/completion", position=place)["items"][0]["textEdit"]
    assert (text_of(text, edit["insert"]), text_of(text, edit["replace"])) == ("@", "@callee")
