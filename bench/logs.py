"""logs.py LOG...: times `passes` and `check` on pass logs, beside a plain read of each.

Then it times each command on made-up logs of N fragments, and of ten times as many.
"""

import os
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path
from statistics import median

from lsp import Client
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


def log_of_fragments(count: int) -> str:
    """A module of `count` functions, and then a fragment that changes each."""
    def function(number: int, op: str) -> str:
        return (f"llvm.func @f{number}(%arg0: i32) -> i32 {{\n  %0 = llvm.{op} %arg0, %arg0 : i32\n"
                "  llvm.return %0 : i32\n}\n")

    header = "// -----// IR Dump After CSE (cse) //----- //\n"
    module = textwrap.indent("".join(function(number, "add") for number in range(count)), "  ")
    return f"{header}module {{\n{module}}}\n\n\n" + "".join(f"{header}{function(n, 'mul')}\n" for n in range(count))


def keystroke_seconds(text: str) -> float:
    with Client() as client:
        log = client.open(text)
        log.diagnostics()

        def press() -> None:
            log.replace("llvm.mul", "llvm.sub")
            log.diagnostics()

        return median(milliseconds(press) for _ in range(3)) / 1000


def print_growth(count: int) -> None:
    print_header("Command", f"{count:,} fragments, ms", f"{10 * count:,} fragments, ms", "Ratio")
    texts = [log_of_fragments(count), log_of_fragments(10 * count)]
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in ("few.log", "many.log")]
        for path, text in zip(paths, texts):
            path.write_text(text)
        for command in "passes", "passes --find=llvm.mul", "passes --diff=last", "translate --dump=last", "check":
            few, many = (measure("mlir-llvm-lsp", *command.split(), str(path))[0] for path in paths)
            print_row(f"`{command}`", few * 1000, many * 1000, many / few)
    few, many = map(keystroke_seconds, texts)
    print_row("A keystroke", few * 1000, many * 1000, many / few)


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
    print_growth(800)


if __name__ == "__main__":
    main(sys.argv[1:])
