"""translate.py MODULE...: times `translate` beside mlir-translate. Each figure is the median of three runs."""

import subprocess
import sys
from statistics import median

from measure import milliseconds, print_header, print_row


def time_of(*command: str) -> float:
    return milliseconds(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True))


if __name__ == "__main__":
    print_header("Module", "`translate`, ms", "`mlir-translate`, ms", "Upstream / ours")
    for path in sys.argv[1:]:
        runs = [(time_of("mlir-llvm-lsp", "translate", path),
                 time_of("mlir-translate", "--mlir-to-llvmir", "--allow-unregistered-dialect", path)) for _ in range(3)]
        print_row(path.rpartition("/")[2], *map(median, zip(*runs)), f"{median(peer / own for own, peer in runs):.2f}")
