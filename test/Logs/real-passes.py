# RUN: rm -rf %t && mkdir %t && %python %s %t
"""Logs of mlir-opt in which it is easy to name the wrong pass."""

import json
import subprocess
import sys
from pathlib import Path

from lsp import Client

log = Path(sys.argv[1]) / "log.mlir"


def printed(source, pipeline, *options):
    command = ["mlir-opt", f"--pass-pipeline=builtin.module({pipeline})", "--mlir-disable-threading"]
    command += [f"--mlir-print-{option}" for option in options]
    return subprocess.run(command, input=source, capture_output=True, text=True, check=True).stderr


def run(text, *arguments):
    log.write_text(text)
    return subprocess.run(["mlir-llvm-lsp", *arguments, log], capture_output=True, text=True)


def dumps(text, *options):
    return json.loads(run(text, "passes", "--format=json", *options).stdout)["dumps"]


def verdicts(text):
    return [dump["changedBy"] or dump["changed"] for dump in dumps(text)]


def findings(text):
    found = json.loads(run(text, "check", "--format=json").stdout)["diagnostics"]
    return [(each["code"], each.get("introducedBy")) for each in found]


def kernel(name, op="divsi"):
    return f"""func.func @{name}(%x: i32) -> i32 {{
      %z = arith.constant 0 : i32
      %a = arith.{op} %x, %z : i32
      return %a : i32
    }}"""


# Compilations that share a log are each read as if alone, whether or not their functions have one name.
for when in "ir-before-all", "ir-after-all":
    for pipeline, names in ("symbol-dce,cse", "fgf"), ("symbol-dce,convert-func-to-llvm,symbol-dce,cse", "ffg"):
        alone = [printed(kernel(name), pipeline, when) for name in names]
        assert verdicts(alone[0]).count(True) == 1 and findings(alone[0]) == [("division-by-zero", None)]
        for ask in verdicts, findings:
            assert ask("".join(alone)) == [each for text in alone for each in ask(text)], (when, pipeline)
        change = run("".join(alone), "passes", f"--diff={len(dumps(alone[0])) + 1}").stdout
        assert "+  func.func" in change and "\n-" not in change, change

# The same input twice looks like a pass that undoes all the others' work.
once = printed(kernel("f").replace("return %a", "return %x"), "symbol-dce,cse", "ir-after-all")
assert verdicts(once * 2) == [True, "cse", "symbol-dce or a new compilation", "cse"], verdicts(once * 2)

# The sparsifier copies tensors between the passes that it runs, and bufferizes after them.
SPARSE = """!A = tensor<8x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i: dense, j: compressed)}>>
!v = tensor<8xf32>
func.func @f(%a: !A, %b: !v, %c: !v) -> (!v, !v) {
  %0 = linalg.matvec ins(%a, %b : !A, !v) outs(%c : !v) -> !v
  return %0, %c : !v, !v
}"""
for library in "true", "false":
    for when in ["before-all"], ["after-all"], ["after-all", "after-change"], ["before-all", "after-all"]:
        text = printed(SPARSE, f"cse,sparsifier{{enable-runtime-library={library}}}", *(f"ir-{each}" for each in when))
        for op in "alloc_tensor", "memref.alloc":
            first = dumps(text, f"--find={op}")[0]
            assert "sparsification-and-bufferization" in first["suspects"] or not first["suspects"], (when, first)
            assert first["suspects"] or "after-change" in when, (when, first)

# The first module of a log shows code that no pass has added.
CALLER = """memref.global @table : memref<i32>
func.func @caller(%x: i32) -> i32 {
  %0 = call @f(%x) : (i32) -> i32
  return %0 : i32
}
"""
done = run(printed(CALLER + kernel("f", "addi"), "inline", "ir-after-all"), "passes", "--diff=inline")
assert "-  %0 = call @f" in done.stdout and "@table" not in done.stdout and "new code" in done.stderr, done

# A fragment is printed without the op that must hold it.
GPU = "gpu.module @m { gpu.func @k() kernel { gpu.return } }"
assert findings(printed(GPU, "gpu.module(gpu.func(cse))", "ir-after-all")) == []

# Wherever a crash cuts a dump of a pass that did nothing, it shows no change.
IDLE = "module attributes {a.b} {\nfunc.func private @f(i32) -> i32\nfunc.func @g() { return }\n}"
with Client() as client:
    for pipeline, options in ("cse", []), ("cse", ["debuginfo"]), ("cse", ["op-generic"]), ("func.func(cse)", []):
        whole = printed(IDLE, f"symbol-privatize{{exclude=g}},{pipeline}", "ir-after-all", *options)
        second = whole.index("\n", whole.index("IR Dump After CSE")) + 1
        for end in range(second, len(whole)):
            for tail in "", "PLEASE submit a bug report.\nStack dump:\n":
                log.write_text(whole[:end] + tail)
                listed = client.request("mlirLlvm/passes", {"textDocument": {"uri": log.as_uri()}})["dumps"]
                assert not any(dump["changed"] for dump in listed[1:]), whole[:end] + tail
