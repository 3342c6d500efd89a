# REQUIRES: older-tools
# RUN: %python %s %S
"""What older tools really print comes out clean, and computes the same."""
import subprocess
import sys
from pathlib import Path

here = Path(sys.argv[1])


def run(*command, given=b""):
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout


def upgraded(old):
    return run("mlir-translate", "--mlir-to-llvmir", given=run("mlir-llvm-lsp", "check", "--fix", "-", given=old))


for version, memrefs in (15, "convert"), (16, "convert"), (19, "finalize"):
    passes = ["--convert-scf-to-cf", f"--{memrefs}-memref-to-llvm", "--convert-func-to-llvm",
              "--convert-arith-to-llvm", "--convert-cf-to-llvm", "--reconcile-unrealized-casts"]
    ir = upgraded(run(f"mlir-opt-{version}", *passes, here / "Inputs/sum.mlir"))
    assert subprocess.run(["lli"], input=ir).returncode == 45, version

assert b"@saxpy" in upgraded(run("mlir-opt-15", here / "../Inputs/mlir15-imported.mlir"))
forms = upgraded(run("mlir-opt-15", here / "../Inputs/mlir15-forms.mlir"))
for kept in b"elementtype(double)", b"i32 5, i32 10", b"@llvm.global_ctors", b"llvm.va_start", b"llvm.stackrestore":
    assert kept in forms, kept
