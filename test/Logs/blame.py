# RUN: rm -rf %t && mkdir %t && %python %s %S/Inputs %t
"""Which pass a log names, where passes nest, names repeat, or the printing is not whole."""

import json
import subprocess
import sys
from pathlib import Path

inputs, folder = Path(sys.argv[1]), Path(sys.argv[2])


def run(*arguments):
    return subprocess.run(["mlir-llvm-lsp", *map(str, arguments)], capture_output=True, text=True)


def save(*dumps, when="After", end="\n\n"):
    log = folder / "log.mlir"
    log.write_text("\n\n".join(f"// -----// IR Dump {when} P ({name}) //----- //\n{ir}" for name, ir in dumps) + end)
    return log


def dumps(log):
    return json.loads(run("passes", "--format=json", log).stdout)["dumps"]


def blamed(log):
    return [dump["changedBy"] or dump["changed"] for dump in dumps(log)]


def findings(log):
    found = json.loads(run("check", "--format=json", log).stdout)["diagnostics"]
    return [(d["code"], d["severity"], d.get("introducedBy")) for d in found if d["severity"] in ("error", "warning")]


def function(name, body=""):
    return f"llvm.func @{name}(%p: !llvm.ptr {{llvm.readonly}}, %x: i32) {{\n{body}  llvm.return\n}}"


def module(*members):
    return "module {\n" + "".join(f"  {line}\n" for member in members for line in member.split("\n")) + "}"


STORE = "  llvm.store %x, %p : i32, !llvm.ptr\n"
ADD = "  %0 = llvm.add %x, %x : i32\n"
WRITTEN = "readonly-written", "warning"

inliner = inputs / "inliner.log"
assert blamed(inliner) == [True, False, False, "canonicalize or inline", False, False]
assert [dump["shownIn"] for dump in dumps(inliner)] == [[], [], [], [], [4], []]
assert "after inline: see dump 4" in run("passes", inliner).stdout
removed = [line for line in run("passes", "--diff=inline", inliner).stdout.split("\n") if line.startswith("- ")]
assert any("llvm.call @set" in line for line in removed)
whole = json.loads(run("passes", "--diff=inline", "--format=json", inliner).stdout)["dump"]
assert (whole["number"], whole["changedBy"]) == (5, "canonicalize or inline")

clean, faulty = module(function("f")), module(function("f", STORE))
log = save(("cse", clean), ("llvm-add-comdats", faulty), ("fir-to-llvm-ir", faulty))
assert findings(log) == [(*WRITTEN, "llvm-add-comdats or fir-to-llvm-ir")]
log = save(("fir-to-llvm-ir", clean), ("convert-math-to-llvm", function("f")), ("llvm-add-comdats", faulty),
           when="Before")
assert blamed(log) == [True, False, "convert-math-to-llvm or fir-to-llvm-ir"]

for name in "same-name-in-two-modules.log", "nested-builtin-module.log":
    assert blamed(inputs / name) == [True, False, False]
for name in "elided.log", "pretty.log":
    assert findings(inputs / name) == []
assert blamed(inputs / "pretty.log") == [True, "cse", False, "cse", False]

# Each fragment's finding is its own, however many functions have had the like.
log = save(("a", module(*map(function, "fgh"))), ("b", function("f", STORE)), ("c", function("f", ADD + STORE)),
           ("d", function("h", STORE)), ("e", module(function("f", ADD + STORE), function("g"), function("h", STORE))))
assert blamed(log) == [True, "b", "c", "d", False]
assert findings(log) == [(*WRITTEN, "b"), (*WRITTEN, "d")]


def in_gpu_module(name, body=""):
    return module(function("k", body)).replace("module", f"gpu.module @{name}", 1)


# A finding in an inner module's dump lies where that dump has it.
log = save(("a", module(in_gpu_module("m"), in_gpu_module("n"))), ("b", in_gpu_module("n", STORE)),
           ("c", in_gpu_module("m", ADD)), ("d", in_gpu_module("m", ADD + STORE)))
assert findings(log) == [(*WRITTEN, "b"), (*WRITTEN, "d")]
for found in json.loads(run("check", "--format=json", log).stdout)["diagnostics"]:
    start = found["range"]["start"]
    assert log.read_text().split("\n")[start["line"] - 1][start["column"] - 1:].startswith("llvm.store"), found


def looping(use):
    return ("llvm.func @f(%p: !llvm.ptr, %x: i32) {\n  llvm.br ^loop\n^loop:\n"
            f"  %a = llvm.alloca %x x i32 : (i32) -> !llvm.ptr\n  {use}\n  llvm.br ^loop\n}}")


# Other advice on the same fault is no news.
kept, used = looping("llvm.store %a, %p : !llvm.ptr, !llvm.ptr"), looping("llvm.store %x, %a : i32, !llvm.ptr")
assert len({run("check", save(("a", module(each)))).stdout.split("\n")[0] for each in (kept, used)}) == 2
log = save(("a", clean), ("b", module(kept)), ("c", module(used)))
assert [each for each in findings(log) if each[0] == "alloca-in-loop"] == [("alloca-in-loop", "warning", "b")]


def tagged(name, alias):
    return function(name, f"  %0 = llvm.add %x, %x {{k = {alias}}} : i32\n")


# A fragment's aliases are its own.
log = save(("a", "#k = 1 : i32\n" + module(tagged("f", "#k"), tagged("g", "#k"))),
           ("b", "#j = 1 : i32\n" + tagged("f", "#j")), ("c", "#k = 2 : i32\n" + tagged("f", "#k")),
           ("d", module(tagged("f", "2 : i32"), tagged("g", "1 : i32"))))
assert blamed(log) == [True, False, "c", False] and findings(log) == []

# Wherever a crash cuts the last dump, no pass has done it.
located = module(function("f").replace("return", "return loc(#loc1)")) + " loc(#loc)\n#loc = loc(unknown)\n#loc1 = loc("
for cut in ("", "modu", "module", "module {", faulty[:30], faulty[:-2], "llvm.func @f(%p: !ll",
            "llvm.func @f(%x: i32) -> i3", located, located[:-13]):
    for end in "", "\nPLEASE submit a bug report\nStack dump:\n":
        log = save(("a", clean), ("b", cut), end=end)
        assert [(dump["cutShort"], dump["changedBy"]) for dump in dumps(log)] == [(False, None), (True, None)], cut
        assert findings(log) == [("syntax", "warning", None)]
for command in ["translate"], ["passes", "--diff=last"]:
    assert "dump 2 is cut short" in run(*command, log).stderr

# Indentation means nothing.
flat = "module {\n" + function("f") + "\n" + function("g") + "\n}"
log = save(("a", flat + "\nsome other output"), ("b", function("g", STORE)), ("c", function("f")))
assert blamed(log) == [True, "b", False] and findings(log) == [(*WRITTEN, "b")]
