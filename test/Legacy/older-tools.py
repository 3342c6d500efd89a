# REQUIRES: older-tools
# RUN: %python %s %S
"""What older tools really print comes out clean, and computes the same."""
import re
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


def metadata_of(ir):
    """What each instruction's metadata holds, with the nodes that have an identity numbered as they are met."""
    nodes, met = dict(re.findall(r"^(!\d+) = (.*)", ir.decode(), re.M)), []

    def spell(name):
        is_distinct = nodes[name].startswith("distinct")
        if is_distinct and name in met:
            return f"node {met.index(name)}"
        met.extend([name] * is_distinct)
        fields = nodes[name][nodes[name].index("{") + 1:-1].split(", ")
        # The order of a loop's options means nothing.
        fields.sort(key=lambda field: nodes.get(field, field).split(",")[0] if "llvm." in nodes.get(field, "") else "")
        return [spell(field) if field in nodes else field for field in fields]

    return [[(kind, spell(name)) for kind, name in sorted(re.findall(r"!(?!dbg)([\w.]+) (!\d+)", line))]
            for line in ir.decode().splitlines() if line.startswith("  ")]


for version in 15, 16:
    old = run(f"mlir-opt-{version}", here / "Inputs/metadata.mlir")
    theirs = metadata_of(run(f"mlir-translate-{version}", "--mlir-to-llvmir", given=old))
    ours = metadata_of(upgraded(old))
    # This option has since lost its operand.
    expected = str(theirs).replace("""unroll.disable"', 'i1 true'""", """unroll.disable"'""")
    assert any(theirs) and str(ours) == expected, (ours, theirs)
