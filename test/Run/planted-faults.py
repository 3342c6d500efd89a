# RUN: rm -rf %t && mkdir %t && %python %s %t
"""Faults that are planted in one pass of a real pipeline, which `bisect` must name."""

import json
import re
import subprocess
import sys
from pathlib import Path

from lsp import Client, RequestError

log = Path(sys.argv[1]) / "log.mlir"

SOURCE = """
func.func private @scale(%x: i8, %by: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %wide = arith.extsi %x : i8 to i32
  %same = arith.addi %wide, %zero : i32
  %product = arith.muli %same, %by : i32
  return %product : i32
}
func.func @kernel(%in: memref<?xi8>, %out: memref<8xi32>, %by: i32) -> i32 {
  %c7 = arith.constant 7 : index
  %again = arith.constant 7 : index
  %copy = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    %x = affine.load %in[%i] : memref<?xi8>
    %y = func.call @scale(%x, %by) : (i8, i32) -> i32
    affine.store %y, %copy[%i] : memref<8xi32>
    affine.store %y, %out[7 - %i] : memref<8xi32>
  }
  %last = memref.load %copy[%c7] : memref<8xi32>
  %first = memref.load %out[%again] : memref<8xi32>
  memref.dealloc %copy : memref<8xi32>
  %sum = arith.subi %last, %first : i32
  return %sum : i32
}
"""
PIPELINE = ["symbol-dce", "func.func(cse)", "func.func(canonicalize)", "lower-affine", "convert-scf-to-cf",
            "finalize-memref-to-llvm", "convert-func-to-llvm", "convert-arith-to-llvm", "convert-cf-to-llvm",
            "reconcile-unrealized-casts"]
ARGUMENTS = ["i8[8]=[1,-2,3,-4,5,-6,7,-8]", "i32[8]=unset", "1"]


def compiled(source, passes, printing):
    command = ["mlir-opt", f"--pass-pipeline=builtin.module({','.join(passes)})", "--mlir-disable-threading"]
    done = subprocess.run(command + [f"--mlir-print-ir-{each}" for each in printing], input=source,
                          capture_output=True, text=True, check=True)
    return done.stdout, done.stderr


def planted(faulty, pattern, replacement, printing=("after-all",)):
    """Returns the log of a compiler in which the pass `faulty` also makes that replacement."""
    end = PIPELINE.index(faulty) + 1
    module, text = compiled(SOURCE, PIPELINE[:end], printing)
    module, count = re.subn(pattern, replacement, module)
    assert count > 0, module
    start = re.search(rf"IR Dump After \w+ \({faulty.removeprefix('func.func(').rstrip(')')}\)", text)
    at = start.start() if start else len(text)
    return text[:at] + re.sub(pattern, replacement, text[at:]) + compiled(module, PIPELINE[end:], printing)[1]


def bisect(text, *options):
    log.write_text(text)
    done = subprocess.run(["mlir-llvm-lsp", "bisect", log, "--format=json", *options], capture_output=True, text=True)
    verdict = json.loads(done.stdout)
    assert done.returncode == ["alike", "differs", "unknown"].index(verdict["status"]), done
    return verdict


good = compiled(SOURCE, PIPELINE, ["after-all"])[1]
verdict = bisect(good)
assert (verdict["status"], verdict["dump"], verdict["skipped"]) == ("alike", None, []), verdict

SIGN = ("convert-arith-to-llvm", r"llvm\.sext", "llvm.zext")
FREED = ("convert-scf-to-cf", r"(.*memref\.load %alloc.*\n)(.*\n)(.*dealloc.*\n)", r"\3\1\2")
for fault, printing, code in [
    (("func.func(canonicalize)", r"arith\.muli", "arith.addi"), ["after-all"], None),
    (("func.func(cse)", r"arith\.subi", "arith.addi"), ["after-all", "module-scope"], None),
    (("lower-affine", r"(%c8\w*) = arith.constant 8", r"\1 = arith.constant 9"), ["before-all"],
     "access-out-of-bounds"),
    (FREED, ["after-all"], "use-after-free"),
    (SIGN, ["after-all"], None),
]:
    verdict = bisect(planted(*fault, printing), *[f"--arg={each}" for each in ARGUMENTS])
    assert verdict["pass"] == fault[0].removeprefix("func.func(").rstrip(")"), verdict
    assert [each["code"] for each in verdict["right"]["diagnostics"]] == ([code] if code else []), verdict
    assert any("still" in line for line in verdict["details"]), verdict["details"]

# The last of those differs first in the result, -8 - 1 against 248 - 1, and its ops are lines of the log.
assert [verdict[side]["answer"] for side in ("left", "right")] == ["-9", "247"], verdict
lines = log.read_text().splitlines()
assert "arith.subi" in lines[verdict["left"]["op"]["start"]["line"] - 1]
assert log.read_text()[verdict["right"]["op"]["start"]["offset"]:].partition("\n")[0].count("llvm.sub") == 1
assert any(line[0] == "+" and "llvm.zext" in line for hunk in verdict["change"]["hunks"] for line in hunk["lines"])

# The editor gets the same, with progress, and can cancel.
with Client() as client:
    params = {"textDocument": {"uri": log.as_uri()}, "arguments": ARGUMENTS, "workDoneToken": 7}
    assert client.request("mlirLlvm/bisect", params) == {key: verdict[key] for key in ("dump", "title", "details")}
    kinds = [each["params"]["value"]["kind"] for each in client.unclaimed if each.get("method") == "$/progress"]
    assert (kinds[0], set(kinds[1:-1]), kinds[-1]) == ("begin", {"report"}, "end"), kinds

    # It also quotes the ops of a fault.
    freed = log.with_name("freed.mlir")
    freed.write_text(planted(*FREED))
    details = client.request("mlirLlvm/bisect", {"textDocument": {"uri": freed.as_uri()}})["details"]
    assert re.search(r"fault is here: .*memref.load.*\n.*freed here: memref.dealloc", "\n".join(details)), details

    client.open("// -----// IR Dump After A (a) //----- //\n"
                "module {\n  llvm.func @main() {\n    llvm.br ^a\n  ^a:\n    llvm.br ^a\n  }\n}\n",
                "file:///endless.mlir")
    request = client.start("mlirLlvm/bisect", {"textDocument": {"uri": "file:///endless.mlir"}, "workDoneToken": "t"})
    client.notify("$/cancelRequest", {"id": request})
    client.wait(lambda message: message.get("params") == {"token": "t", "value": {"kind": "end"}})
    try:
        raise AssertionError(client.result(request))
    except RequestError as error:
        assert "cancelled" in str(error)


def function(body, signature="() -> i32", name="main"):
    return f"  llvm.func @{name}{signature} {{\n    {body}\n  }}\n"


def returning(number, signature="() -> i32"):
    return function(f"%0 = llvm.mlir.constant({number} : i32) : i32\n    llvm.return %0 : i32", signature)


def log_of(*modules):
    return "".join(f"// -----// IR Dump After P{n} (p{n}) //----- //\nmodule {{\n{module}}}\n\n\n"
                   for n, module in enumerate(modules, 1))


FOREIGN = function('%0 = "shop.make"() : () -> i32\n    llvm.return %0 : i32')
ENDLESS = function("llvm.br ^a\n  ^a:\n    llvm.br ^a")
FAULTY = function("llvm.unreachable")

# A difference that a later pass hides is found, which a search by halves would miss.
right = [returning(1), returning(1) + function("llvm.return", "()", "f")]
verdict = bisect(log_of(returning(1), returning(2), *right, *right))
assert verdict["pass"] == "p2" and "behaves as dump 1 again" in "".join(verdict["details"]), verdict

# To miss an expected value is a wrong answer, and no fault.
log.write_text(log_of(returning(1)))
subprocess.run(["mlir-llvm-lsp", "run", log, "--dump=1", f"--save={log.parent}"], check=True, capture_output=True)
expect = f"--expect=r0:{log.with_name('result0.npy')}"
assert bisect(log_of(returning(1), returning(2)), expect)["title"] == "p2 changes what @main does (dump 2)"
assert "already gives a wrong result" in bisect(log_of(returning(2)), expect)["title"]

# A dump that gives no answer shares the blame, but an unchanged one does not.
verdict = bisect(log_of(FOREIGN, returning(1), returning(1), FOREIGN, ENDLESS, returning(2)), "--steps=1000")
assert (verdict["firstSuspectDump"], verdict["dump"], verdict["suspects"]) == (4, 6, ["p4", "p5", "p6"]), verdict
assert [each["dump"] for each in verdict["skipped"]] == [1, 4, 5]

# No pass is blamed for a fault that was there at first, and none is cleared without a run.
verdict = bisect(log_of(FOREIGN, FAULTY, returning(1)))
assert (verdict["dump"], verdict["pass"]) == (2, None), verdict
assert bisect(log_of(returning(1), FOREIGN))["status"] == "unknown"
assert bisect(log_of(FOREIGN))["title"] == "No dump can run"

# After a pass that changes the signature, the search goes on from there.
taking = [returning(number, "(%x: i32) -> i32") for number in (1, 2)]
assert bisect(log_of(returning(1), *taking))["pass"] == "p3"
assert bisect(log_of(returning(1), taking[0]))["status"] == "unknown"

# Each of two compilations in a log is held against its own first dump, though their functions have one name.
verdict = bisect(good + compiled(SOURCE.replace("subi", "addi"), PIPELINE[:3], ["after-all"])[1])
assert verdict["status"] == "alike", verdict

# A log that starts with a helper alone is still about the public function.
verdict = bisect(compiled(SOURCE, PIPELINE[1:], ["after-all"])[1])
assert verdict["title"] == "No pass after dump 3 changes what @kernel does", verdict

# A tensor stays one argument through bufferization, and the answer stays its own.
TENSORS = """
func.func @twice(%t: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %empty = tensor.empty() : tensor<2x3xf32>
  %sum = linalg.add ins(%t, %t : tensor<2x3xf32>, tensor<2x3xf32>) outs(%empty : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %sum : tensor<2x3xf32>
}
"""
text = compiled(TENSORS, ["cse", "one-shot-bufferize{bufferize-function-boundaries}", "convert-linalg-to-loops",
                          *PIPELINE[4:]], ["after-all"])[1]
verdict = bisect(text)
assert (verdict["status"], verdict["skipped"]) == ("alike", []), verdict
verdict = bisect(text.replace("llvm.fadd", "llvm.fsub"), "--arg=f32[2,3]=iota")
assert verdict["pass"] == "convert-arith-to-llvm", verdict
assert verdict["details"][:3] == ["The first difference is element [0, 1] of result 0:",
                                  "  dump 1: 2.0", "  dump 7: 0.0"]
