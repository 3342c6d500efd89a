# RUN: %python %s %S/Inputs/twins/llvm.mlir
# RUN: %python %s %S/Inputs/twins/nvvm.mlir
# RUN: %python %s %S/Inputs/twins/rocdl.mlir
"""Newer text translates to what `mlir-translate` gives for its twin in our version's syntax.

A part of the file is newer text, and then one of these:
  // Twin:            and the twin. Each `// Gains: TEXT` is in our IR only, since the twin cannot say it.
  // Refused: TEXT    which the refusal to translate must have.
"""
import re
import subprocess
import sys
from pathlib import Path


def run(*command, text):
    return subprocess.run(command, input=text, capture_output=True, text=True)


def body(ir):
    return [line for line in ir.splitlines() if line and not line.startswith(("; ModuleID", "source_filename"))]


def fault_in(part):
    newer, kind, rest = re.split(r"// (Twin|Refused):", part)
    ours = run("mlir-llvm-lsp", "translate", "--in-process", "--mlir-version=24", "-", text=newer)
    if kind == "Refused":
        is_refused = ours.returncode != 0 and "cannot express" in ours.stderr and rest.strip() in ours.stderr
        return None if is_refused else ours.stdout + ours.stderr
    ir = ours.stdout
    for gain in re.findall(r"// Gains:(.*)", rest):
        if gain not in ir:
            return f"no '{gain}' in\n{ir}{ours.stderr}"
        ir = ir.replace(gain, "")
    theirs = run("mlir-translate", "--mlir-to-llvmir", text=rest)
    if ours.returncode == 0 and theirs.returncode == 0 and body(ir) == body(theirs.stdout):
        return None
    return f"{ours.stdout}{ours.stderr}\nbut the twin gives\n{theirs.stdout}{theirs.stderr}"


faults = [f"{part}\ngives\n{fault}" for part in Path(sys.argv[1]).read_text().split("// -----\n")
          if (fault := fault_in(part))]
sys.exit("\n\n".join(faults) or None)
