# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""The default pipeline takes each dialect, and each state of a real pipeline, with no change to the answer."""

import cmath
import json
import math
import re
import subprocess

from launch import faults, refusal, report, results


def function(parameters, result, body):
    return f"func.func @f({parameters}) -> {result} {{\n{body}\nreturn %r : {result}\n}}\n"


for parameters, result, body, arguments, want in [
        ("%a: i32, %b: i32", "i32", "%r = math.ipowi %a, %b : i32", ["-3", "3"], "-27"),
        ("%a: f32, %b: f32", "f32", "%r = math.clampf %a to [%b, %b] : f32", ["9", "2"], "2.0"),
        ("%a: index, %b: index", "index", "%r = index.floordivs %a, %b", ["-7", "2"], "-4"),
        ("%a: tensor<2xi32>", "tensor<2xi32>",
         "%r = tosa.add %a, %a : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>", ["i32[2]=4,5"], "[8, 10]"),
        ("%a: memref<2xi8>", "memref<2xi8>", "%r = bufferization.clone %a : memref<2xi8> to memref<2xi8>",
         ["i8[2]=iota"], "[0, 1]"),
        ("%a: memref<2xi8>, %i: index", "i8",
         "%t = bufferization.to_tensor %a : memref<2xi8> to tensor<2xi8> %r = tensor.extract %t[%i] : tensor<2xi8>",
         ["i8[2]=4,5", "1"], "5")]:
    assert results(function(parameters, result, body), *(f"--arg={each}" for each in arguments)) == [want], body

for op, truth in ("exp", cmath.exp), ("sqrt", cmath.sqrt), ("tanh", cmath.tanh), ("conj", complex.conjugate):
    [text] = results(function("%z: complex<f64>", "complex<f64>", f"%r = complex.{op} %z : complex<f64>"), "--arg=1,-2")
    assert cmath.isclose(complex(*json.loads(text)), truth(1 - 2j)), (op, text)

# A fault stands on the op that is written.
SLICE = "%r = tensor.extract %t[%i] : tensor<4xf32>"
assert faults(function("%t: tensor<4xf32>, %i: index", "f32", SLICE), "--arg=", "--arg=4")[0][:2] == (
    "access-out-of-bounds", SLICE)
assert faults(function("%i: index", "f32", f"%t = tensor.empty() : tensor<4xf32>\n{SLICE}"))[0][0] == (
    "uninitialised-read")
PAST = "%t = tensor.splat %x : tensor<4xf32>\n%r = tensor.insert %x into %t[%i] : tensor<4xf32>"
assert faults(function("%i: index, %x: f32", "tensor<4xf32>", PAST), "--arg=4")[0][0] == "access-out-of-bounds"

# A sparse tensor is not taken for a dense one.
SPARSE = "tensor<4xf32, #sparse_tensor.encoding<{map = (i) -> (i: compressed)}>>"
assert "no translation" in refusal(function(f"%t: {SPARSE}, %i: index", "f32", SLICE.replace("tensor<4xf32>", SPARSE)))

PROGRAM = """func.func @square(%a: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = linalg.matmul ins(%a, %a : tensor<2x2xf32>, tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant -1.0 : f32
  %start = arith.constant dense<[[1.0, 2.0], [0.0, 1.0]]> : tensor<2x2xf32>
  %end = scf.for %i = %c0 to %c2 step %c1 iter_args(%t = %start) -> tensor<2x2xf32> {
    %next = func.call @square(%t) : (tensor<2x2xf32>) -> tensor<2x2xf32>
    scf.yield %next : tensor<2x2xf32>
  }
  %row = tensor.extract_slice %end[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %v = vector.transfer_read %row[%c0], %pad : tensor<2xf32>, vector<3xf32>
  vector.print %v : vector<3xf32>
  return
}
"""
PASSES = ["--one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops",
          "--buffer-deallocation-pipeline", "--convert-bufferization-to-memref", "--convert-linalg-to-affine-loops",
          "--convert-vector-to-scf", "--expand-strided-metadata", "--lower-affine", "--convert-scf-to-cf",
          "--convert-vector-to-llvm", "--finalize-memref-to-llvm", "--convert-func-to-llvm", "--convert-arith-to-llvm",
          "--convert-cf-to-llvm", "--convert-ub-to-llvm", "--reconcile-unrealized-casts"]
# MLIR cannot read back its own custom form of a `vector.print` without an operand.
log = subprocess.run(["mlir-opt", *PASSES, "--mlir-print-ir-after-all", "--mlir-print-ir-module-scope",
                      "--mlir-disable-threading", "--mlir-print-op-generic"],
                     input=PROGRAM, capture_output=True, text=True, check=True).stderr
states = dict.fromkeys([PROGRAM, *re.split(r"// -----// IR Dump.*\n", log)[1:]])
assert len(states) >= len(PASSES) - 1
for state in states:
    found = report(state, "--leaks")
    assert found["stdout"] == "( 6, 30, -1 )\n", (state, found)
    leaks = "memref.alloc" in state and "dealloc" not in state
    assert {each["code"] for each in found["diagnostics"]} == ({"memory-leak"} if leaks else set()), (state, found)


def on_lanes(op, shape, element):
    """Returns a function that sums the op's result over a vector that has its argument in each lane."""
    vector = f"vector<{shape}x{element}>"
    return function(f"%a: {element}", element, f"""
        %v = vector.broadcast %a : {element} to {vector}
        %w = {op} : {vector}
        %r = vector.reduction <add>, %w : {vector} into {element}""")


# These two exist for their precision near zero, which MLIR's lowering loses.
for name in "expm1", "log1p":
    for text, lanes, level in [(function("%a: f32", "f32", f"%r = math.{name} %a : f32"), 1, []),
                               (on_lanes(f"math.{name} %v", "2", "f64"), 2, ["-O2"]),
                               (on_lanes(f"math.{name} %v", "[2]", "f32"), 4, [])]:
        for x in 1e-20, -0.5:
            [got] = results(text, f"--arg={x}", *level)
            assert math.isclose(float(got), lanes * getattr(math, name)(x), rel_tol=1e-6), (text, x, got)

# MLIR's passes would compute only the first lanes of a scalable vector.
for op, element, want in ("math.cbrt %v", "f32", 4), ("math.ipowi %v, %v", "i32", 2 * 8 ** 8):
    assert float(results(on_lanes(op, "2", element), "--arg=8")[0]) == want
    assert f"no translation to LLVM IR for '{op.split()[0]}'" in refusal(on_lanes(op, "[2]", element), "--arg=8")
