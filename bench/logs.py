"""logs.py LOG...: times `passes` and `check` on pass logs, beside a plain read of each."""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median

from measure import milliseconds, print_header, print_row

MEBIBYTE = 1 << 20


def measure(*command: str) -> tuple[float, float]:
    """The median seconds of three runs, and the peak memory in MiB of the largest process."""
    peaks: list[float] = []

    def run() -> None:
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        assert process.returncode in (0, 1), command
        peaks.append(usage.ru_maxrss / 1024)

    return median(milliseconds(run) for _ in range(3)) / 1000, max(peaks)


def main(paths: list[str]) -> None:
    print_header("Log", "MiB", "`passes`, MB/s", "`passes` / `grep -c`", "`passes`, MiB", "`check`, s", "`check`, MiB")
    for path in paths:
        size = Path(path).stat().st_size
        # With no output to write, grep stops at the first match.
        reading, _ = measure("sh", "-c", 'grep -c "IR Dump" "$0" | cat', path)
        listing, listing_peak = measure("mlir-llvm-lsp", "passes", path)
        checking, checking_peak = measure("mlir-llvm-lsp", "check", path)
        print_row(Path(path).name, size / MEBIBYTE, size / 1e6 / listing, listing / reading, listing_peak,
                  checking, checking_peak)


if __name__ == "__main__":
    main(sys.argv[1:])
