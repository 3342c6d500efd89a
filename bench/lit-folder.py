"""lit-folder.py FOLDER...: times `test` beside lit, on folders of tests that need no configuration but the tools."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from measure import milliseconds, print_header, print_row

RUNS = 3
CONFIGURATION = """import lit.formats
config.name = "bench"
config.suffixes = [".mlir"]
config.test_format = lit.formats.ShTest()
"""


def time_of(*command: str) -> float:
    return milliseconds(lambda: subprocess.run(command, capture_output=True)) / 1000


def race(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(folder, Path(scratch, "tests"), ignore=shutil.ignore_patterns("lit.*"))
        (copy / "lit.cfg.py").write_text(CONFIGURATION)
        runs = [(time_of("mlir-llvm-lsp", "test", str(copy)), time_of("lit", f"-j{os.cpu_count()}", str(copy)))
                for _ in range(RUNS)]
    ours, peer = (median(run[side] for run in runs) for side in (0, 1))
    print_row(folder.name, len(list(folder.rglob("*.mlir"))), ours, peer, f"{peer / ours:.2f}")


if __name__ == "__main__":
    print_header("Folder", "Tests", "`test`, s", "lit, s", "lit / `test`")
    for path in sys.argv[1:]:
        race(Path(path))
