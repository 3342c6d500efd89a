# A run that the user has asked for follows the text, and shows nothing of an earlier one.
# RUN: rm -rf %t && mkdir %t && %python %s %t
import sys
from pathlib import Path

import live
from lsp import CAPABILITIES, Client, RequestError, text_of
from words import write_words

DIVIDE = """llvm.func @declared(i32)
llvm.func @divide(%a: i32, %b: i32) -> i32 {
  %less = llvm.sub %b, %a : i32
  %q = llvm.sdiv %a, %less : i32
  %r = llvm.mul %q, %q : i32
  llvm.return %r : i32
}
llvm.func @caller(%x: i32) -> i32 {
  %y = llvm.call @divide(%x, %x) : (i32, i32) -> i32
  llvm.return %y : i32
}
"""
COUNT = """llvm.func @putchar(i32) -> i32
llvm.func @count(%n: i32) {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  llvm.br ^loop(%zero : i32)
^loop(%i: i32):
  %next = llvm.add %i, %one : i32
  %done = llvm.icmp "eq" %next, %n : i32
  llvm.cond_br %done, ^end, ^loop(%next : i32)
^end:
  %c = llvm.call @putchar(%n) : (i32) -> i32
  llvm.return
}
"""
RECURSIVE = """llvm.func @down(%n: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %more = llvm.icmp "sgt" %n, %one : i32
  llvm.cond_br %more, ^again, ^end
^again:
  %m = llvm.sub %n, %one : i32
  %r = llvm.call @down(%m) : (i32) -> i32
  %same = llvm.bitcast %n : i32 to i32
  llvm.return %same : i32
^end:
  llvm.return %n : i32
}
"""
LOWERED = """func.func @sum(%m: memref<3xi32>) -> i32 {
  %zero = arith.constant 0 : i32
  %all = affine.for %i = 0 to 3 iter_args(%sum = %zero) -> i32 {
    %v = memref.load %m[%i] : memref<3xi32>
    %more = arith.addi %sum, %v : i32
    memref.store %more, %m[%i] : memref<3xi32>
    affine.yield %more : i32
  }
  return %all : i32
}
"""
UNUSED = """func.func @unused(%v: vector<2xi32>, %n: index) {
  %sum = vector.reduction <add>, %v : vector<2xi32> into i32
  %square = arith.muli %n, %n : index
  %two = arith.constant 2 : index
  %less = arith.cmpi slt, %n, %two : index
  scf.if %less {
    %never = arith.addi %n, %n : index
  }
  return
}
"""
FIRST = "llvm.func @first(%p: !llvm.ptr) -> i32 {\n  %v = llvm.load %p : !llvm.ptr -> i32\n  llvm.return %v : i32\n}\n"


def summaries(state):
    return [run["summary"] for run in state["runs"]]


def refusal(ask):
    try:
        ask()
    except RequestError as error:
        return str(error)
    raise AssertionError("it was not refused")


def stop(document, **params):
    document.client.request("workspace/executeCommand", {
        "command": "mlirLlvm.stop", "arguments": [{"textDocument": {"uri": document.uri}, **params}]})


with Client() as client:
    document = client.open(DIVIDE)
    assert document.codes() == [] and live.labels(document) == []
    inputs = document.ask("mlirLlvm/runInputs", position=document.at("%less"))
    assert inputs["function"] == "divide"
    assert [(each["name"], each["type"]) for each in inputs["inputs"]] == [("%a", "i32"), ("%b", "i32")]
    assert "no function that has a body" in refusal(lambda: live.run(document, "@declared"))
    assert summaries(live.run(document, "@divide", arguments=["x"]))[0].startswith("cannot run: argument 0")

    assert summaries(live.run(document, "@divide", arguments=["6", "8"])) == ["returned 9"]
    assert live.labels(document) == ["%a = 6", "%b = 8", "%less = 2", "%q = 3", "%r = 9"]
    hover = document.ask("textDocument/hover", position=document.at("%q, %q"))["contents"]["value"]
    assert hover.startswith("`%q` is `3` in the run of `@divide(6, 8)`") and "sdiv" in hover, hover

    # Hints that are asked for at once wait for the new text's run. A new header makes a new item.
    document.replace("llvm.mul", "llvm.add")
    assert live.labels(document)[-1] == "%r = 6"
    document.replace("%b: i32", "%b: i32 {llvm.noundef}")
    assert live.labels(document)[-1] == "%r = 6"
    document.replace("llvm.add", "llvm.ad")
    assert live.labels(document) == [] and live.settled(document)["runs"][0]["status"] == "error"
    document.replace("llvm.ad", "llvm.add")
    document.replace("func @divide", "func @other")
    assert live.labels(document) == [] and live.settled(document)["runs"] == []
    document.replace("func @other", "func @divide")
    assert summaries(live.settled(document)) == ["returned 6"]

    # A function shows its own run. The fault of another run still stands in it, with its path.
    state = live.run(document, "@caller", arguments=["5"])
    assert [run["status"] for run in state["runs"]] == ["fault", "returned"]
    assert [text_of(document.text, span) for span in state["notRun"]] == ["llvm.return %y : i32"]
    assert live.labels(document) == ["%a = 6", "%b = 8", "%less = 2", "%q = 3", "%r = 6", "%x = 5"]
    [fault] = document.published(bool)
    assert "llvm.sdiv" in text_of(document.text, fault["range"]) and fault["severity"] == 1
    path = [each["message"] for each in fault["relatedInformation"]]
    assert path[-2:] == ["@divide is called here", "in the run of @caller(5)"], path
    stop(document, position=document.at("%less"))
    assert live.labels(document) == ["%a = 5", "%b = 5", "%less = 0", "%x = 5"]
    document.replace("llvm.sub", "llvm.add")
    assert document.published() == [] and document.codes() == []
    document.replace("llvm.add", "llvm.sub")
    assert document.published(bool) == [fault]
    stop(document)
    assert document.published(lambda each: not each) == [] and live.labels(document) == []

    document = client.open(COUNT, "file:///count.mlir")
    [counted] = live.run(document, "@count", arguments=["65"])["runs"]
    assert counted["printed"] == "A\n" and "%i = 0, 1 … 64 (65×)" in live.labels(document)
    # The user's own run goes further than one that follows typing, which ends an endless loop soon.
    assert live.run(document, "@count", arguments=["4000000"])["runs"][0]["steps"] > 10_000_000
    document.replace("(1 : i32)", "(0 : i32)")
    [limit] = document.diagnostics()
    assert limit["code"] == "limit" and "while you type" in limit["message"], limit
    # A key, a stop and a close each end a long run.
    for end in (lambda: document.replace("%one = ", "%one =  "), lambda: stop(document), document.close):
        document.ask("mlirLlvm/run", position=document.at("@count"))
        end()

    document = client.open(LOWERED)
    [summed] = live.run(document, "@sum", arguments=["i32[3]=[5,6,7]"])["runs"]
    assert "argument 0: i32[3] = [5, 11, 18]" in summed["outputs"]
    assert live.labels(document) == [
        "%all = 18", "%i = 0, 1, 2", "%sum = 0, 5, 11", "%v = 5, 6, 7", "%more = 5, 11, 18"], live.labels(document)

    # An op that has just been typed has no user yet, and the passes for vectors would delete it.
    document = client.open(UNUSED)
    state = live.run(document, "@unused", arguments=["[1,2]", "3"])
    assert live.labels(document)[2:] == ["%sum = 3", "%square = 9", "%less = false"], live.labels(document)
    assert [text_of(UNUSED, span)[:6] for span in state["notRun"]] == ["%never"], state

    # The deeper call has replaced %n, so %same is better absent than wrong.
    document = client.open(RECURSIVE)
    live.run(document, "@down", arguments=["3"])
    assert live.labels(document) == ["%n = 3, 2, 1", "%more = true, true, false", "%m = 2, 1", "%r = 1, 2"]

    # The run stays with its own of two functions of one name, and reads a file beside the document.
    folder = Path(sys.argv[1])
    write_words(folder / "x.npy", [42])
    document = client.open(FIRST + "// -----\n" + FIRST.replace("%v", "%w"), (folder / "two.mlir").as_uri())
    assert "missing.npy" in refusal(lambda: live.run(document, "%w", arguments=["missing.npy"]))
    live.run(document, "%w", arguments=["x.npy"])
    document.edit(0, len(document.text), document.text.replace("%p", "%pointer"))
    assert live.labels(document)[1:] == ["%w = 42"]

# Any other editor has code actions, a message, and the same hints.
with Client(capabilities={**CAPABILITIES, "workspace": {"inlayHint": {"refreshSupport": True}}}) as client:
    document = client.open(COUNT)

    def act(title):
        span = {"start": document.at("%next"), "end": document.at("%next")}
        [action] = [each for each in document.ask("textDocument/codeAction", range=span) if each["title"] == title]
        client.request("workspace/executeCommand", action["command"])

    act("Run @count")
    message = client.wait(lambda each: each.get("method") == "window/showMessage")["params"]["message"]
    assert message.startswith("@count(3) returned") and "%i = 0, 1, 2" in live.labels(document), message
    client.wait(lambda each: each.get("method") == "workspace/inlayHint/refresh")
    act("Stop running @count")
    assert live.labels(document) == [] and not any(each.get("method") == "mlirLlvm/runs" for each in client.unclaimed)

# A pass of the user's sinks the product into the branch that is not taken. As it is written, it has run.
SUNK = """func.func @f(%c: i1, %x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  %r = scf.if %c -> i32 {
    %z = arith.addi %y, %x : i32
    scf.yield %z : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}
"""
for pipeline, first in ("", ["%z"]), ("control-flow-sink,convert-scf-to-cf,convert-to-llvm", []):
    with Client(options={"passPipeline": pipeline}) as client:
        state = live.run(client.open(SUNK), "%y", arguments=["false", "5"])
        assert state["runs"][0]["status"] == "returned", state
        assert [text_of(SUNK, span)[:2] for span in state["notRun"][:1]] == first, state
