# RUN: rm -rf %t && mkdir -p %t && %python %s %t %root/test
"""Text that mlir-opt accepts shows no sign of a newer version, even when it is searched for one."""

import json
import re
import subprocess
import sys
from pathlib import Path

folder = Path(sys.argv[1])
# These words have a text respelt before it is parsed.
PRELUDE = "// <alignment = \n"

files = [file for root in sys.argv[2:] for file in sorted(Path(root).rglob("*.mlir")) if "Versions" not in file.parts]
chunks = [chunk for file in files for chunk in re.split(r"(?m)^// -----.*\n", file.read_text(errors="replace"))]
for number, chunk in enumerate(chunks):
    (folder / f"{number}.mlir").write_text(PRELUDE + chunk)
(folder / "newer.mlir").write_text(PRELUDE + 'module attributes {llvm.target_triple = "amdgpu9.42-amd-amdhsa"} {}')

result = subprocess.run(["mlir-llvm-lsp", "check", "--format=json", folder], capture_output=True, text=True)
flagged = {d["file"] for d in json.loads(result.stdout)["diagnostics"] if d["code"] == "newer-syntax"}
accepted = [file for file in flagged
            if subprocess.run(["mlir-opt", "--allow-unregistered-dialect", file], capture_output=True).returncode == 0]
# The triple is the one sign that MLIR 22 takes.
assert len(chunks) > 500 and accepted == [str(folder / "newer.mlir")], accepted
