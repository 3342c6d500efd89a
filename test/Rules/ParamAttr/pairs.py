# RUN: %python %s
"""Our list of conflicting pairs is LLVM's: each pair gets an error just when mlir-translate refuses it."""

import itertools
import re
import subprocess

from lsp import Client

ATTRIBUTES = [
    *"allocptr inreg nest noalias nocapture nofree nonnull noundef readnone readonly returned writeonly".split(),
    *(f"{name} = i32" for name in "byref byval inalloca preallocated sret".split()),
    *(f"{name} = 8" for name in "align alignstack dereferenceable dereferenceable_or_null".split()),
]
functions = [
    f"llvm.func @f{n}(!llvm.ptr {{llvm.{a}, llvm.{b}}})" + (" -> !llvm.ptr" if "returned" in (a, b) else "")
    for n, (a, b) in enumerate(itertools.combinations(ATTRIBUTES, 2))
]
translated = subprocess.run(
    ["mlir-translate", "--mlir-to-llvmir", "--split-input-file"],
    input="\n// -----\n".join(functions), capture_output=True, text=True,
)
refused = set(range(len(functions))) - {int(n) for n in re.findall(r"^declare .*@f(\d+)", translated.stdout, re.M)}
assert refused

with Client() as client:
    found = client.open("\n".join(functions)).diagnostics()
assert all(d["code"].startswith("param-attr-") for d in found)
assert {d["range"]["start"]["line"] for d in found} == refused
