"""translate.py MODULE...: times `translate` and `check` beside upstream's tools. Each figure is a median."""

import subprocess
import sys
from statistics import median

from measure import milliseconds, print_header, print_row

RUNS = 5
TRANSLATE = 'mlir-translate --mlir-to-llvmir --allow-unregistered-dialect "$1"'
PEERS = {"translate": TRANSLATE, "check": TRANSLATE + " | opt -passes=lint -disable-output"}


def time_of(command: str, path: str) -> float:
    return milliseconds(lambda: subprocess.run(["sh", "-c", command, "sh", path], stdout=subprocess.DEVNULL,
                                               stderr=subprocess.DEVNULL, check=True))


if __name__ == "__main__":
    print_header("Module", "Command", "Ours, ms", "Upstream, ms", "Upstream / ours")
    for path in sys.argv[1:]:
        for command, peer in PEERS.items():
            runs = [(time_of(f'mlir-llvm-lsp {command} "$1"', path), time_of(peer, path)) for _ in range(RUNS)]
            ours, upstream = (median(run[side] for run in runs) for side in (0, 1))
            print_row(path.rpartition("/")[2], f"`{command}`", ours, upstream, f"{upstream / ours:.2f}")
