# REQUIRES: older-tools
# RUN: rm -rf %t && mkdir %t && %python %s %t
# The reproducers of older versions, with such a version as the project's tool.
import subprocess
import sys
from pathlib import Path

from reproducers import made_by

scratch = Path(sys.argv[1])
SOURCE = "func.func @f(%x: i32) -> i32 {\n  %y = arith.addi %x, %x : i32\n  return %y : i32\n}\n"

for version in 15, 16, 19:
    tool, path = f"mlir-opt-{version}", scratch / "in.mlir"
    (scratch / ".mlir-llvm-lsp.yaml").write_text(f"tool: {tool}\nmlirVersion: {version}\n")
    path.write_text(made_by([tool], SOURCE, "cse, func.func(sccp, test-pass-failure), symbol-dce") + "It fails\n")

    def ours(command):
        return subprocess.run(["mlir-llvm-lsp", command, "--allow-tools", path], capture_output=True, text=True)

    # MLIR 15 and 16 run the pipeline unasked, but not for a check.
    assert (result := ours("check")).returncode == 0 and not result.stdout, result
    assert "the pass 'test-pass-failure' fails" in (result := ours("test")).stdout, result
    small = ours("reduce").stdout
    assert "test-pass-failure" in small and "cse" not in small and "arith" not in small, small
    options = ["--run-reproducer"] if version > 16 else []
    result = subprocess.run([tool, *options], input=small, capture_output=True, text=True)
    assert result.returncode == 1 and not result.stderr, result
