#!/usr/bin/env python3
"""Times a key in a function that is being run, until the editor has the new values."""

import argparse
import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "test" / "tools"))
import live  # noqa: E402
from lsp import Client  # noqa: E402

FUNCTIONS = {
    "LLVM dialect": """llvm.func @sum(%n: i32) -> i32 {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %k = llvm.mlir.constant(1000 : i32) : i32
  llvm.br ^loop(%zero, %zero : i32, i32)
^loop(%i: i32, %sum: i32):
  %term = llvm.mul %i, %k : i32
  %total = llvm.add %sum, %term : i32
  %next = llvm.add %i, %one : i32
  %more = llvm.icmp "slt" %next, %n : i32
  llvm.cond_br %more, ^loop(%next, %total : i32, i32), ^end
^end:
  llvm.return %total : i32
}
""",
    "`scf` and `arith`": """func.func @sum(%n: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %k = arith.constant 1000 : i32
  %all = scf.for %i = %zero to %n step %one iter_args(%sum = %zero) -> i32 : i32 {
    %term = arith.muli %i, %k : i32
    %total = arith.addi %sum, %term : i32
    scf.yield %total : i32
  }
  return %all : i32
}
""",
}


def milliseconds_after_keys(client: Client, text: str, keys: int) -> list[float]:
    document = client.open(text)
    live.run(document, "@sum", arguments=["100"])
    times = []
    for factor in range(1001, 1001 + keys):
        time.sleep(0.1)
        start = time.perf_counter()
        document.replace(str(factor - 1), str(factor))
        labels = live.labels(document)
        times.append(1000 * (time.perf_counter() - start))
        assert any(f"… {99 * factor} " in label for label in labels), labels
    return sorted(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", default="build/bin/mlir-llvm-lsp")
    parser.add_argument("--keys", type=int, default=50)
    options = parser.parse_args()

    print("\n| From a key to the values of a loop of 100 rounds | Median | 90th percentile |\n|---|--:|--:|")
    with Client(program=options.server) as client:
        for title, text in FUNCTIONS.items():
            times = milliseconds_after_keys(client, text, options.keys)
            print(f"| {title} | {statistics.median(times):.1f} ms | {times[len(times) * 9 // 10]:.1f} ms |")


if __name__ == "__main__":
    main()
