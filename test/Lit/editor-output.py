# A RUN line's output for the preview, and the marks that last while it is open.
# RUN: %python %s
from littest import RUN, TEST, marked
from lsp import Client, text_of


def output(document, at=None, **params):
    return document.ask("mlirLlvm/testOutput", **params, **({"position": document.at(at)} if at else {}))


def links(document, result):
    return [(text_of(document.text, each["source"]), text_of(result["text"], each["target"]))
            for each in result["mappings"]]


def suiting(document, at):
    lines = document.ask("mlirLlvm/runLines", position=document.at(at))
    return [line["index"] for line in lines if line["suitsPosition"]]


with Client() as client:
    for text in TEST, TEST.replace("\n", "\r\n").rstrip():
        document = client.open(text)
        assert [suiting(document, at) for at in ("mlir-opt", "--check-prefix", "CHECK: l", "IR: add", "%sum")] == [
            [0], [1], [0], [1], [0, 1]]

        first = output(document)
        assert (first["language"], first["stale"], first["test"]["verdict"]) == ("mlir", False, "passed"), first
        assert first["test"]["tools"][0].startswith("built-in mlir-opt 22"), first
        assert links(document, first) == [("llvm.func @twice",) * 2, ("llvm.add",) * 2], first
        assert [each["start"]["line"] for each in first["nested"]] == [1, 2, 5, 8], first

        # The line that is asked for holds, unless the position belongs to another.
        second = output(document, "%sum", runLine=1)
        assert (second["language"], second["test"]["runLine"]) == ("llvm", 1), second
        assert links(document, second) == [("define i32 @twice",) * 2, ("add i32",) * 2], second
        assert output(document, "CHECK: l", runLine=1)["text"] == first["text"]
        assert output(document, runLine=7)["text"] == first["text"]

    # With no tool of the project's, a failure is marked only while the output is open.
    document = client.open(TEST.replace("addi", "muli"))
    failures = [("filecheck", "// CHECK: llvm.add"), ("filecheck", "// IR: add i32")]
    assert document.diagnostics() == []
    failing = output(document)
    assert "llvm.mul" in failing["text"] and not failing["stale"] and failing["test"]["verdict"] == "failed", failing
    assert marked(document, document.published(bool)) == marked(document, document.diagnostics()) == failures
    client.unclaimed.clear()
    client.notify("mlirLlvm/testOutputClosed", {"textDocument": {"uri": document.uri}})
    assert document.published() == document.diagnostics() == []

    # A mistake that the file shows anyway is not marked again, though it fails both lines.
    output(document)
    for good, bad, code in ("%x, %x", "%x %x", "syntax"), ("llvm.add", "llvm.mul [[X]]", "check-variable-undefined"):
        document.replace(good, bad)
        line = next(each.strip() for each in document.text.splitlines() if bad in each)
        others = [] if code == "syntax" else failures[1:]
        assert marked(document, document.diagnostics()) == [(code, line), *others], document.diagnostics()
        broken = output(document)
        assert broken["version"] == document.version and broken["stale"] == (code == "syntax"), broken
        assert ("expected ','" in broken["test"]["messages"]) == (code == "syntax"), broken
        document.replace(bad, good)

    document = client.open(f"{RUN} shop-opt %s | FileCheck %s\n// CHECK: module\n")
    skipped = output(document)
    assert skipped["error"]["reason"] == "skipped" and "shop-opt" in skipped["error"]["message"], skipped
    assert document.diagnostics() == []
    assert "no RUN line" in output(client.open("module {}\n"))["error"]["message"]

    # A failing check leads to the match at fault, or else to where its search starts.
    head = f"{RUN} mlir-opt %s | FileCheck %s\nfunc.func private @a()\nfunc.func private @b()\n// CHECK: module\n"
    for check, line, text in ("-NOT: @b", 2, "@b"), ("-NEXT: @b", 2, "@b"), (": @c", 0, ""):
        document = client.open(f"{head}// CHECK{check}\n")
        failing = output(document)
        assert links(document, failing) == [("module",) * 2, (check[-2:], text)], failing
        assert failing["mappings"][1]["target"]["start"]["line"] == line and not failing["test"]["defiesXfail"]
    assert output(client.open(head + "// XFAIL" + ": *\n"))["test"]["defiesXfail"]
    assert failing["test"]["prefixes"] == "" and not failing["test"]["isReproducer"]
    twice = head.replace("\n", " && mlir-opt %s | FileCheck %s --check-prefix=B\n", 1) + "// B: @b\n"
    assert output(client.open(twice))["test"]["prefixes"] == "B"
    document = client.open(head.replace("| FileCheck %s", f"-o %t\n{RUN} FileCheck %s < %t"))
    assert output(document, runLine=1)["test"]["tools"] == first["test"]["tools"]

    # A reduced test keeps no checks, so none is offered for a mistake in one.
    document = client.open(head + "// CHECK: [[X]]\n")
    [mistake] = document.diagnostics()
    actions = document.ask("textDocument/codeAction", range=mistake["range"], context={"diagnostics": [mistake]})
    assert not any("Reduce" in each["title"] for each in actions), actions

    # A finding in the output stands on the op that it came from, unless the input has it too.
    document = client.open(f"""{RUN} mlir-opt %s -lower-affine -convert-to-llvm
func.func @past(%x: i32) {{
  %cell = memref.alloca() : memref<1xi32>
  %far = affine.apply affine_map<() -> (4)>()
  memref.store %x, %cell[%far] : memref<1xi32>
  return
}}
""")
    assert document.diagnostics() == []
    output(document)
    fault = [("access-out-of-bounds", "memref.store %x, %cell[%far] : memref<1xi32>")]
    assert marked(document, document.diagnostics()) == fault
    document.replace("affine.apply affine_map<() -> (4)>()", "arith.constant 4 : index")
    assert marked(document, document.diagnostics()) == fault
    assert "in the output" not in document.diagnostics()[0]["message"]

with Client(options={"rules": {"disabled": ["filecheck"]}}) as client:
    document = client.open(TEST.replace("addi", "muli"))
    assert output(document)["test"]["verdict"] == "failed" and document.diagnostics() == []
