#!/usr/bin/env python3
"""Plants each kind of fault at random in real modules, and counts those that are found.

docs/recall.md has the method.
"""

import argparse
import json
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

from planting import PLANTERS, Module, choose


def flagged_lines(server: Path, lines: list[str], code: str) -> set[int]:
    """Those with that code. Any other error shows that the planting has broken the module."""
    report = subprocess.run([server, "check", "--format=json", "-"], input="\n".join(lines), capture_output=True,
                            text=True)
    diagnostics = json.loads(report.stdout)["diagnostics"]
    for other in diagnostics:
        if other["severity"] == "error" and other["code"] != code:
            sys.exit(f"planting {code} gave {other['code']}: {other['message']}")
    return {each["range"]["start"]["line"] - 1 for each in diagnostics if each["code"] == code}


def share(found: int, planted: int) -> str:
    return f"{found} of {planted}" + (f" ({found / planted:.0%})" if planted else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("modules", nargs="+", type=Path, help="LLVM-dialect modules that have no findings")
    parser.add_argument("--server", type=Path, default=Path(__file__).parents[1] / "build/bin/mlir-llvm-lsp")
    parser.add_argument("--most", type=int, default=40, help="faults of each kind in each module")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--code", choices=PLANTERS, action="append", help="only this kind")
    parser.add_argument("--list", action="store_true", help="name the certain faults that are missed")
    options = parser.parse_args()
    try:
        modules = {path: Module(path.read_text().split("\n")) for path in options.modules}
    except OSError as error:
        parser.error(f"cannot read {error.filename}: {error.strerror}")

    print("| Kind | Certain | All |\n|---|---|---|")
    totals: Counter[tuple[bool, bool]] = Counter()
    for code in options.code or PLANTERS:
        counts: Counter[tuple[bool, bool]] = Counter()
        for path, module in modules.items():
            plants = list(choose(module, PLANTERS[code], options.most, random.Random(options.seed)))
            edits = {n: text for plant, _ in plants for n, text in plant.edits.items()}
            changed = [edits.get(n, line) for n, line in enumerate(module.lines)]
            flagged = flagged_lines(options.server, changed, code) if plants else set()
            for plant, lines in plants:
                counts[plant.is_certain, bool(flagged & lines)] += 1
                if options.list and plant.is_certain and not flagged & lines:
                    print(f"missed: {code} at {path}:{min(plant.edits) + 1}", file=sys.stderr)
        print_row(f"`{code}`", counts)
        totals += counts
    print_row("Total", totals)


def print_row(label: str, counts: Counter[tuple[bool, bool]]) -> None:
    """`counts` is by whether a fault is certain, and whether it is found."""
    certain = share(counts[True, True], counts[True, True] + counts[True, False])
    print(f"| {label} | {certain} | {share(counts[True, True] + counts[False, True], counts.total())} |", flush=True)


if __name__ == "__main__":
    main()
