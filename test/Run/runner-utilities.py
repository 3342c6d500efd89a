# REQUIRES: mlir-runner
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""MLIR's runner utilities print what they print under mlir-runner, but for addresses."""

import random
import re
import shutil
import subprocess
from pathlib import Path

from launch import report

SUFFIXES = {"i8": "I8", "i16": "I16", "i32": "I32", "i64": "I64", "index": "Ind", "f16": "F16", "bf16": "BF16",
            "f32": "F32", "f64": "F64", "complex<f32>": "C32", "complex<f64>": "C64"}
randomness = random.Random(1)
top, body = {}, []


def number(element):
    if element.startswith("complex"):
        return f"({number('f32')}, {number('f32')})"
    if "f" in element:
        return f"{randomness.uniform(-9, 9) * 10.0 ** randomness.randint(-5, 3):.7e}"
    return str(randomness.randint(65, 90) if element == "i8" else randomness.randint(-30000, 30000))


def dense(shape, element):
    return f"[{', '.join(dense(shape[1:], element) for _ in range(shape[0]))}]" if shape else number(element)


def op(text):
    body.append(f"%{len(body)} = {text}")
    return f"%{len(body) - 1}"


def spelt(kind, shape, element):
    return f"{kind}<{''.join(f'{length}x' for length in shape)}{element}>"


def memref(shape, element):
    name, type = f"@g{len(top)}", spelt("memref", shape, element)
    top[name] = f"memref.global {name} : {type} = dense<{dense(shape, element)}>"
    return op(f"memref.get_global {name} : {type}"), type


def call(name, value, type, wanted, is_wrapped=True):
    top[name] = f"func.func private @{name}({wanted})" + (" attributes {llvm.emit_c_interface}" if is_wrapped else "")
    body.append(f"func.call @{name}({op(f'memref.cast {value} : {type} to {wanted}')}) : ({wanted}) -> ()")


for element, suffix in SUFFIXES.items():
    unranked = f"memref<*x{element}>"
    for rank in range(5):
        shape = [randomness.randint(1, 3) for _ in range(rank)]
        value, type = memref(shape, element)
        call(f"printMemref{suffix}", value, type, unranked, is_wrapped=suffix not in ("F64", "I32", "C32"))
        if element == "f32":
            call(f"printMemref{rank}dF32", value, type, spelt("memref", "?" * rank, element))
    if suffix in ("I8", "F32", "C64"):
        call(f"printMemrefShape{suffix}", value, type, unranked)

# The copy of a view goes through `memrefCopy`.
whole, type = memref([4, 6], "f32")
STRIDED = "memref<2x3xf32, strided<[6, 2], offset: 7>>"
view = op(f"memref.subview {whole}[1, 1] [2, 3] [1, 2] : {type} to {STRIDED}")
copy = op("memref.alloca() : memref<2x3xf32>")
body.append(f"memref.copy {view}, {copy} : {STRIDED} to memref<2x3xf32>")
call("printMemrefF32", view, STRIDED, "memref<*xf32>")
call("printMemrefF32", copy, "memref<2x3xf32>", "memref<*xf32>")

vectors = [(spelt("vector", shape, element), dense(shape, element))
           for element in SUFFIXES if "complex" not in element for shape in ([3], [2, 2])]
for type, value in [*vectors, ("vector<2xi1>", "[true, false]"), ("vector<1xui64>", str(2**64 - 1)),
                    ("vector<5xf32>", "[0x7FC00000, 0xFFC00000, 0xFF800000, -0.0, 1.0e30]"),
                    ("vector<2xf64>", "[0xFFF8000000000000, 1.0e-300]")]:
    body.append(f"vector.print {op(f'arith.constant dense<{value}> : {type}')} : {type}")
body.append('vector.print str "the end\\n"')

program = "\n".join([*top.values(), "func.func @main() {", *body, "return\n}\n"])
lowered = subprocess.run(["mlir-opt", "--convert-vector-to-scf", "--expand-strided-metadata", "--convert-scf-to-cf",
                          "--convert-vector-to-llvm", "--convert-to-llvm", "--reconcile-unrealized-casts"],
                         input=program, stdout=subprocess.PIPE, text=True, check=True).stdout
libraries = Path(shutil.which("mlir-runner")).resolve().parent.parent / "lib"
native = subprocess.run(["mlir-runner", "--entry-point-result=void",
                         f"--shared-libs={libraries}/libmlir_runner_utils.so,{libraries}/libmlir_c_runner_utils.so"],
                        input=lowered, stdout=subprocess.PIPE, text=True, check=True).stdout
found = report(program)
assert found["status"] == "returned", found["diagnostics"]
theirs, ours = (re.sub(r"base@ = 0x\w+", "base", text).splitlines() for text in (native, found["stdout"]))
assert theirs == ours and ours[-1] == "the end", [pair for pair in zip(theirs, ours) if pair[0] != pair[1]][:5]
