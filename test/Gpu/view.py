# What the shell and an editor are told of a kernel's run.
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s %root
import json
import re
import subprocess
import sys
from pathlib import Path

import launch
import live
from lsp import Client, RequestError, text_of

RACY = (Path(sys.argv[1]) / "examples/reverse.mlir").read_text()
RIGHT = RACY.replace("  %swapped", "  nvvm.barrier\n  %swapped", 1)
LOCATED = (RACY.replace("%own : i32, !llvm.ptr<3>", '%own : i32, !llvm.ptr<3> loc("k.py":4:2)')
           .replace("!llvm.ptr<3> -> i32", '!llvm.ptr<3> -> i32 loc(callsite("lib.py":9:1 at "k.py":5:2))'))
SHUFFLE = """llvm.func @k() attributes {nvvm.kernel} {
  %all = llvm.mlir.constant(-1 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %last = llvm.mlir.constant(31 : i32) : i32
  %tid = nvvm.read.ptx.sreg.tid.x : i32
  %got = nvvm.shfl.sync bfly %all, %tid, %one, %last : i32 -> i32
  llvm.return
}
"""
TRITON = """llvm.func @k(%halves: !llvm.ptr<1>, %places: !llvm.ptr<1>, %bytes: !llvm.ptr<1>, %floats: !llvm.ptr<1>,
    %n: i32 {tt.divisibility = 16 : i32}, %m: i64 {tt.divisibility = 48 : i32}, %any: i32) attributes {rocdl.kernel} {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %stride = llvm.mlir.constant(0 : i16) : i16
  %size = llvm.mlir.constant(64 : i64) : i64
  %a = llvm.getelementptr %halves[%n] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, f16
  %bits = llvm.load %a : !llvm.ptr<1> -> i32
  %b = llvm.getelementptr %places[%n] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, i8
  %place = llvm.load %b : !llvm.ptr<1> -> i32
  %c = llvm.getelementptr %bytes[%n] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, i8
  %buffer = rocdl.make.buffer.rsrc %floats, %stride, %size, %zero : <1> to <8>
  %raw = rocdl.raw.ptr.buffer.load %buffer, %zero, %zero, %zero : vector<2xi32>
  %numbers = llvm.bitcast %raw : vector<2xi32> to vector<4xbf16>
  llvm.return
}
"""
STRIDED = RIGHT.replace("%data[%tid] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, i32",
                        "%data[%tid] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, !llvm.array<8 x i32>")
DATA = "--arg=i32[64]=iota"

shape = {"grid": [1, 1, 1], "block": [64, 1, 1], "sharedBytes": 0, "warpSize": 32}
found = launch.report(RIGHT, DATA)
assert (found["launch"], found["remarks"]) == (shape, []), found
assert launch.report("llvm.func @f() {\n  llvm.return\n}")["launch"] is None
said = launch.attempt(SHUFFLE, "--grid=2,3", "--block=32", "--shared=2048").stderr
assert said.startswith("launched 2 × 3 blocks of 32 threads, with 2,048 bytes of dynamic shared memory\n"), said

made_up = [each["value"] for each in launch.report(TRITON, "--steps=0")["arguments"]]
assert made_up == ["f16[65536]", "i32[65536]=iota", "i8[65536]", "bf16[65536]", "128", "144", "3"], made_up

# Counts are remarks, and no findings.
found = launch.report(STRIDED, "--count-accesses")
assert [(each["code"], each["severity"]) for each in found["remarks"]] == [("access-uncoalesced", "information")] * 2
counted = launch.attempt(STRIDED, "--count-accesses")
assert not found["diagnostics"] and counted.returncode == 0 and counted.stderr.count(": remark: ") == 2, counted

# Both ops of a race name their source.
[race] = launch.report(LOCATED, DATA)["diagnostics"]
assert [[place["line"] for place in each["source"]] for each in (race, race["notes"][0])] == [[9, 5], [4]], race
said = launch.attempt(LOCATED, DATA).stderr
assert re.findall(r"error|note|  (?:source|called from): .*", said)[:5] == [
    "error", "  source: lib.py:9:1", "  called from: k.py:5:2", "note", "  source: k.py:4:2"], said

# Only thread 5 writes something else.
Path("right.mlir").write_text(RIGHT)
Path("wrong.mlir").write_text(RIGHT.replace("  llvm.store %swapped", """  %five = llvm.mlir.constant(5 : i32) : i32
  %is = llvm.icmp "eq" %tid, %five : i32
  %odd = llvm.select %is, %five, %swapped : i1, i32
  llvm.store %odd"""))
Path("build.log").write_text("".join(f"// -----// IR Dump After Pass ({name}) //----- //\nmodule {{\n"
                                     f"{Path(name + '.mlir').read_text()}}}\n\n" for name in ("right", "wrong")))
for command in ["diff", "--run", "right.mlir", "wrong.mlir"], ["bisect", "build.log"]:
    said, in_json = (subprocess.run(["mlir-llvm-lsp", *command, DATA, *more], capture_output=True, text=True).stdout
                     for more in ([], ["--format=json"]))
    assert "this gives 58, in thread 5\n" in said and "this gives 5, in thread 5\n" in said, said
    assert json.loads(in_json)["right"]["thread"] == "thread 5", in_json

with Client() as client:
    document = client.open(LOCATED)
    assert document.ask("mlirLlvm/runInputs", position=document.at("%tid"))["launch"] == shape
    [run] = live.run(document, "@reverse")["runs"]
    assert (run["launch"], run["thread"]) == (shape, "thread 0") and "%swapped = racing" in live.labels(document), run
    [race] = document.published(bool)
    related = [(each["message"], text_of(LOCATED, each["location"]["range"])[:10])
               for each in race["relatedInformation"]]
    assert related[:4] == [("source: lib.py:9:1", "%swapped ="), ("called from: k.py:5:2", "%swapped ="),
                           ("thread 63 writes it here", "llvm.store"), ("↳ source: k.py:4:2", "llvm.store")], related

    document = client.open(STRIDED)
    assert live.run(document, "@reverse", launch={"countsAccesses": True})["runs"][0]["status"] == "returned"
    assert [(each["code"], each["severity"]) for each in document.published(bool)] == [("access-uncoalesced", 3)] * 2
    assert "%swapped = 504" in live.labels(document), live.labels(document)
    live.run(document, "@reverse", launch={})
    document.published(lambda each: not each)

    # A function on the host takes no grid, but the thread of the kernel that it launches can be chosen.
    document = client.open((Path(__file__).parent / "Inputs/host-mirror.mlir").read_text())
    assert document.ask("mlirLlvm/runInputs", position=document.at("@mirror"))["launch"] is None
    live.run(document, "@mirror", arguments=["f32[128]=iota", "", "2"],
             launch={"watchedBlock": [1], "watchedThread": [5]})
    assert {"%blocks = 2", "%i = 69", "%x = 69.0", "%j = 58"} <= {*live.labels(document)}, live.labels(document)

    # The launch stays with the run, through an edit and a request that has none.
    document = client.open(SHUFFLE)
    chosen = {"grid": [2], "block": [64], "watchedBlock": [1], "watchedThread": [34]}
    assert live.run(document, "@k", launch=chosen)["runs"][0]["thread"] == "thread 34 of block 1"
    assert live.labels(document) == ["%tid = 34", "%got = 35"]
    assert live.lanes(document, "%got") == [str(thread ^ 1) for thread in range(32, 64)]
    document.replace("(1 : i32)", "(2 : i32)")
    assert live.labels(document) == ["%tid = 34", "%got = 32"]
    assert live.run(document, "@k")["runs"][0]["thread"] == "thread 34 of block 1"

    for outside in {"watchedBlock": [2]}, {"watchedThread": [64]}, {"watchedThread": [0, 1]}:
        state = live.run(document, "@k", launch={**chosen, **outside})
        assert state["runs"][0]["thread"].endswith(", not launched") and not state["notRun"] + live.labels(document)
    assert "a block has 1 to" in live.run(document, "@k", launch={"block": [2000]})["runs"][0]["summary"]
    for wrong in {"grid": []}, {"grid": [1] * 4}, {"watchedThread": [-1]}, {"sharedBytes": 1 << 32}, {"block": 4}, 4:
        try:
            live.run(document, "@k", launch=wrong)
        except RequestError as error:
            assert "launch" in str(error), error
        else:
            raise AssertionError(wrong)
