# RUN: %python %s
# END.
"""Colours, definition, references and rename in CHECK lines."""

from editing import decode_tokens
from lsp import CAPABILITIES, Client, RequestError, apply_edits, cursors

RUN = "// RUN: mlir-opt %s | FileCheck %s"
TWO_RUNS = f"{RUN} --check-prefixes=CHECK,A\n{RUN} --check-prefixes=CHECK,B"


def open_at_cursor(marked, run=RUN):
    text, [place] = cursors(f"{run}\n{marked}")
    return client.open(text), place


def occurrences(wanted, run=RUN):
    """In `wanted`, a definition is «so» and a use is ‹so›."""
    for line_end in "\n", "\r\n":
        document, place = open_at_cursor(wanted.translate(dict.fromkeys(map(ord, "«»‹›"))).replace("\n", line_end), run)
        found, definitions, highlights = (
            [each["range"] for each in document.ask(f"textDocument/{method}", position=place)]
            for method in ("references", "definition", "documentHighlight"))
        assert highlights == found and all(span in found for span in definitions)
        edits = [{"range": {"start": span[side], "end": span[side]}, "newText": marks[n]} for span in found
                 for marks in ["«»" if span in definitions else "‹›"] for n, side in enumerate(["start", "end"])]
        shown = apply_edits(document.text, edits).replace("\r", "")
        assert shown == f"{run}\n{wanted}".replace("‸", ""), shown
        document.close()


def renamed(marked, name, run=RUN):
    document, place = open_at_cursor(marked, run)
    try:
        document.ask("textDocument/prepareRename", position=place)
        edits = document.ask("textDocument/rename", position=place, newName=name)["changes"][document.uri]
        return apply_edits(document.text, edits)[len(run) + 1:]
    except RequestError as error:
        return str(error)
    finally:
        document.close()


def expect(found, wanted):
    assert found == wanted, found


with Client() as client:
    document = client.open(f"{RUN}\n// CHECK-LABEL: @f\nllvm.func @f() {{ // CHECK: é %[[A:.*]] {{{{.*}}}} [[#N+1]]\n"
                           "  // OTHER: [[A]]\n  llvm.return // CHECK-NEXT: [[[A]]]\n}\n")
    tokens = list(decode_tokens(document, document.ask("textDocument/semanticTokens/full")["data"]))
    expect(" ".join(token for _, token in tokens),
           "keyword«CHECK-LABEL» keyword«llvm.func» function!«@f» keyword«CHECK» variable!«A» regexp«{{.*}}» "
           "variable«N» keyword«llvm.return» keyword«CHECK-NEXT» variable«A»")
    line = {"start": {"line": 4, "character": 0}, "end": {"line": 5, "character": 0}}
    expect(list(decode_tokens(document, document.ask("textDocument/semanticTokens/range", range=line)["data"])),
           tokens[-3:])
    document.close()

    occurrences("// CHECK: [[«X»:a]] [[‹X›]]\nllvm.func @f()\n// CHECK: [[‹X‸›]] [[X:b]]\n// CHECK: [[X]]")
    occurrences("// CHECK: [[X:a]]\n// CHECK: [[«‸X»:b]]\n// COM: CHECK: [[X]]\n// CHECK: [[‹X›]] [[XY:c]]")
    occurrences("// CHECK: [[#%x,«$N»:]]\n// CHECK: [[#add(‹$‸N›,1)]] [[#M:‹$N›+1]]")
    occurrences("// A: [[«X»:a]]\n// B: [[«X»:b]]\n// CHECK: [[‹‸X›]]", TWO_RUNS)
    occurrences("// A: [[«X»:a]]\n// B: [[X:b]]\n// A: [[‹‸X›]]\n// B: [[X]]", TWO_RUNS)
    occurrences("// CHECK: [[‹‸X›]]\n// CHECK: [[‹X›]]", RUN + " -DX=1")
    occurrences("// CHECK: [[«X»:a]] [[‹‸X›]]", "// RUN: %if gpu %{ mlir-opt %s | FileCheck %s %}")

    three = "// CHECK: [[‸X:a]]\n// CHECK: [[Y:b]]\n// CHECK: [[X]] [[#N:]]\n// CHECK: [[X:c]] [[Z:d]]\n// CHECK: [[Z]]"
    expect(renamed(three, "Z"), three.replace("‸X", "Z").replace("[[X]]", "[[Z]]"))
    expect(renamed(three, "Y"), "with the name 'Y', the use on line 4 would read another definition")
    expect(renamed(three, "N"), "'N' is already a variable, on line 4")
    expect(renamed(three, "1st"), "'1st' is not a valid name: use letters, digits and '_', with no digit first")
    for name in "DRY_RUN", "REQUIRES", "DEFINE":
        expect(renamed(three, name), f"lit or FileCheck would take '{name}:' for a directive")
    expect(renamed("// A: [[‸X:a]]", "B", TWO_RUNS), "lit or FileCheck would take 'B:' for a directive")
    expect(renamed("// CHECK: [[Y:a]]\n// CHECK: [[‸X:b]]\n// CHECK: [[Y]]", "Y"),
           "with the name 'Y', the use on line 4 would read another definition")
    expect(renamed("// CHECK: [[$‸X:a]] [[$X]]", "Y"), "// CHECK: [[$Y:a]] [[$Y]]")
    expect(renamed("// CHECK: [[‸X]]", "Y"), "'X' is not defined")
    expect(renamed("// CHECK: [[‸X:a]]", "Y", RUN + " -DY=1"), "the RUN line on line 1 already names 'Y'")
    for option, line in (" -DX=1", "[[‸X]]"), (" --implicit-check-not=[[X]]", "[[‸X:a]]"):
        expect(renamed(f"// CHECK: {line}", "Y", RUN + option),
               "an option of FileCheck names 'X' too, so it cannot be renamed here")
    expect(renamed("// CHECK: [[‸X:a]]\n// GPU: [[X]]", "Y", RUN + " %{prefixes}"),
           "only lit's configuration knows whether line 3 is a check that means the same 'X'")

    checks = ("// CHECK-LABEL: func @NAME(\n// CHECK: call @NAME{{.*}} @f_1 @f.2 @f{{[0-9]}} @f[[X:.]] f\n"
              "// CHECK: @f{{.*}}two\n"
              "// COM: CHECK: @f\n// CHECK-LABEL: NAME\n")
    expect(renamed(checks.replace("NAME", "f") + "llvm.func @‸f()", "g"),
           checks.replace("NAME", "g") + "llvm.func @g()")
    chunk = "// CHECK-LABEL: @f\nllvm.func @f()\n"
    expect(renamed(f"{chunk}// -----\n// CHECK-LABEL: @f\nllvm.func @‸f()\n", "a b"),
           chunk + "// -----\n" + chunk.replace("@f", '@"a b"'))
    expect(renamed(f"module {{\n{chunk}}}\nllvm.func @‸f()", "g"), f"module {{\n{chunk}}}\nllvm.func @g()")

asks = {"workspaceEdit": {"documentChanges": True, "changeAnnotationSupport": {}}}
with Client(capabilities={**CAPABILITIES, "workspace": asks}) as client:
    document, place = open_at_cursor("// CHECK-LABEL: @f\nllvm.func @‸f()")
    answer = document.ask("textDocument/rename", position=place, newName="g")
    [change] = answer["documentChanges"]
    expect(change["textDocument"], {"uri": document.uri, "version": 1})
    in_code, in_check = change["edits"]
    assert "annotationId" not in in_code and answer["changeAnnotations"][in_check["annotationId"]]["needsConfirmation"]
    expect(apply_edits(document.text, [in_code]), f"{RUN}\n// CHECK-LABEL: @f\nllvm.func @g()")
    expect(apply_edits(document.text, [in_check]), f"{RUN}\n// CHECK-LABEL: @g\nllvm.func @f()")
