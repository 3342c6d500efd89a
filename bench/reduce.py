"""reduce.py KERNEL: plants one fault in a Triton kernel, and reduces that beside mlir-reduce."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import milliseconds, print_header, print_row

# The last pointer argument of a matrix product is its result.
LAST_POINTER = re.compile(r"(llvm\.func @\w+\((?:%\w+: !llvm\.ptr<1> \{[^%]*){2}%\w+: !llvm\.ptr<1> \{)")
# For mlir-reduce, status 1 means that the fault is still there.
TEST = '#!/bin/sh\n! mlir-llvm-lsp check "$1" | grep -q readonly-written\n'
LIMIT_SECONDS = 120


def reduce(name: str, *command: str | Path) -> None:
    outputs = []

    def run() -> None:
        outputs.append(subprocess.run(["timeout", str(LIMIT_SECONDS), *command], capture_output=True, text=True))

    seconds = milliseconds(run) / 1000
    lines = f"{len(outputs[0].stdout.splitlines()):,}" if outputs[0].returncode == 0 else "no result"
    print_row(name, lines, seconds)


def main() -> None:
    text = LAST_POINTER.sub(r"\1llvm.readonly, ", Path(sys.argv[1]).read_text(), count=1)
    with tempfile.TemporaryDirectory() as folder:
        faulty, test = Path(folder, "faulty.mlir"), Path(folder, "test")
        faulty.write_text(text)
        test.write_text(TEST)
        test.chmod(0o755)
        print_header(f"From {len(text.splitlines()):,} lines, by", "Lines left", "Seconds")
        reduce("`reduce`", "mlir-llvm-lsp", "reduce", faulty)
        reduce("`mlir-reduce`", "mlir-reduce", "--allow-unregistered-dialect", faulty,
               f"--reduction-tree=traversal-mode=0 test={test}")


if __name__ == "__main__":
    main()
