#!/usr/bin/env python3
"""Times a key in a lit test, until the editor is sent the mark of the CHECK that it has broken or mended."""

import argparse
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "test" / "tools"))
from lsp import Client, Document  # noqa: E402

HEAD = "// RUN: mlir-opt %s -split-input-file -convert-scf-to-cf -convert-to-llvm | FileCheck %s\n"
CASE = """
// CHECK-LABEL: llvm.func @sum_{n}(
// CHECK: %[[STEP:.*]] = llvm.mlir.constant({n} : i32)
// CHECK: llvm.icmp "slt"
// CHECK: llvm.mul %{{{{.*}}}}, %[[STEP]]
// CHECK: llvm.return
func.func @sum_{n}(%count: i32) -> i32 {{
  %step = arith.constant {n} : i32
  %zero = arith.constant 0 : i32
  %all = scf.for %i = %zero to %count step %step iter_args(%sum = %zero) -> i32 : i32 {{
    %term = arith.muli %i, %step : i32
    %total = arith.addi %sum, %term : i32
    scf.yield %total : i32
  }}
  return %all : i32
}}
"""
# Ten cases make 170 lines.
TEST = HEAD + "\n// -----\n".join(CASE.format(n=n) for n in range(100, 110))
KEYS = {"in a CHECK": ("constant(105", "constant(205"), "in an op": ("constant 105", "constant 205")}


def milliseconds_after_keys(document: Document, good: str, bad: str, keys: int) -> list[float]:
    times = []
    for old, new in [(good, bad), (bad, good)] * (keys // 2):
        time.sleep(0.2)
        start = time.perf_counter()
        document.replace(old, new)
        document.published(lambda marks: [mark["code"] for mark in marks] == ["filecheck"] * (new == bad))
        times.append(1000 * (time.perf_counter() - start))
    return sorted(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", default="build/bin/mlir-llvm-lsp")
    parser.add_argument("--tool", default=shutil.which("mlir-opt-22"), help="the project's tool in the last rows")
    parser.add_argument("--keys", type=int, default=30)
    options = parser.parse_args()

    print("\n| From a key to a CHECK's mark, in a test of ten cases | Median | 90th percentile |\n|---|--:|--:|")
    for tool in [None, options.tool] if options.tool else [None]:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            if tool:
                (folder / ".mlir-llvm-lsp.yaml").write_text(f"tool: {Path(tool).absolute()}\n")
            with Client("--allow-tools", program=options.server, root=folder) as client:
                document = client.open(TEST, (folder / "test.mlir").as_uri())
                assert document.ask("mlirLlvm/testOutput")["test"]["verdict"] == "passed"
                for place, (good, bad) in KEYS.items():
                    times = milliseconds_after_keys(document, good, bad, options.keys)
                    print(f"| A key {place}, {Path(tool).name if tool else 'built-in mlir-opt'} "
                          f"| {statistics.median(times):.1f} ms | {times[len(times) * 9 // 10]:.1f} ms |")


if __name__ == "__main__":
    main()
