# RUN: rm -rf %t && mkdir -p %t && %python %s %t
"""The dumps of a log, and what the project's tool prints, may be newer too."""

import json
import subprocess
import sys
from pathlib import Path

folder = Path(sys.argv[1])


def run(*arguments):
    return subprocess.run(["mlir-llvm-lsp", *arguments], cwd=folder, capture_output=True, text=True)


def module(attributes, op="llvm.store %v, %p <alignment = 2> : i32, !llvm.ptr"):
    return f"""\
module {{
  llvm.func @f(%p: !llvm.ptr {attributes}, %v: i32) attributes {{cold}} {{
    {op}
    llvm.return
  }}
}}
"""


(folder / "passes.log").write_text("".join(
    f"// -----// IR Dump After {name} ({name.lower()}) //----- //\n{module(attributes)}\n"
    for name, attributes in [("Lower", ""), ("Annotate", "{llvm.readonly}")]))
found = json.loads(run("check", "--format=json", "passes.log").stdout)["diagnostics"]
passes = {d["code"]: d.get("introducedBy") for d in found}
assert passes == {"newer-syntax": None, "readonly-written": "annotate"}, found
assert "store i32 %1, ptr %0, align 2" in run("translate", "passes.log").stdout

(folder / ".mlir-llvm-lsp.yaml").write_text("tool: ./shop-opt\npassPipeline: lower-shop\n")
(folder / "shop.mlir").write_text(module("", "shop.put %v, %p"))
tool = folder / "shop-opt"
for printed, expected in [(module(""), "cold"), (module("", "%a = llvm.ptrtoaddr %p : !llvm.ptr to i64"), None)]:
    tool.write_text(f"#!/bin/sh\ncat >/dev/null\ncat <<'END'\n{printed}END\n")
    tool.chmod(0o755)
    result = run("translate", "--allow-tools", "shop.mlir")
    if expected:
        assert "align 2" in result.stdout and expected in result.stdout, result
    else:
        assert "cannot express 'llvm.ptrtoaddr', which the project's tool has made" in result.stderr, result
