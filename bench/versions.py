"""versions.py MODULE...: times modules as LLVM's main branch prints them, beside their twins in MLIR 22's syntax."""

import re
import sys
import tempfile
from pathlib import Path
from statistics import median

from measure import print_header, print_row
from translate import time_of

RUNS = 9
ACCESS = re.compile(r"(llvm\.(?:load|store|atomicrmw|cmpxchg) [^{\n]*) \{([^}\n]*)\} :")


def as_main_prints(text: str) -> str:
    text = ACCESS.sub(lambda match: f"{match[1]} <{match[2].replace(' : i64', '')}> :", text)
    return text.replace("nvvm.barrier0", "nvvm.barrier").replace(", isOptimized = false", "")


if __name__ == "__main__":
    print_header("Module", "Command", "Newer, ms", "Twin, ms", "Newer / twin")
    for twin in map(Path, sys.argv[1:]):
        with tempfile.NamedTemporaryFile("w", suffix=".mlir") as newer:
            newer.write(as_main_prints(twin.read_text()))
            newer.flush()
            for command in "check", "translate":
                runs = [[time_of(f'mlir-llvm-lsp {command} "$1"', path) for path in (newer.name, str(twin))]
                        for _ in range(RUNS)]
                own, other = (median(run[side] for run in runs) for side in (0, 1))
                print_row(twin.name, f"`{command}`", own, other, f"{own / other:.2f}")
