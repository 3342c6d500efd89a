#!/usr/bin/env python3
"""Times editor requests on one large module, beside upstream's mlir-lsp-server.

Each figure is the median over places that are spread through the file, after its diagnostics are in.
"""

import argparse
import re
import statistics
import sys
import time
from pathlib import Path
from typing import Any, Optional

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "test" / "tools"))
from lsp import Client, read  # noqa: E402

Params = dict[str, Any]

SHARED = ("definition", "references", "completion", "documentSymbol")


def places(text: str, pattern: str, count: int) -> list[Params]:
    """Where the first match on a line ends, for `count` lines."""
    found = [{"position": {"line": number, "character": match.end()}}
             for number, line in enumerate(text.split("\n")) if (match := re.search(pattern, line))]
    return [found[(2 * n + 1) * len(found) // (2 * count)] for n in range(count) if found]


def requests(text: str, count: int) -> dict[str, tuple[str, list[Params]]]:
    values = places(text, r"= llvm\.\w+ %", count)
    calls = places(text, r"llvm\.call @", count)
    screens = [{"range": {"start": place["position"], "end": {"line": place["position"]["line"] + 60, "character": 0}}}
               for place in values]
    return {
        "definition of a value": ("definition", values),
        "definition of a symbol": ("definition", calls),
        "references of a value": ("references", [{**place, "context": {}} for place in values]),
        "completion of a value": ("completion", values),
        "completion of an op": ("completion", places(text, r"= llvm\.", count)),
        "outline": ("documentSymbol", [{}] * count),
        "folding": ("foldingRange", [{}] * count),
        "semantic tokens, 60 lines": ("semanticTokens/range", screens),
        "semantic tokens, all": ("semanticTokens/full", [{}] * 3),
    }


def median_milliseconds(document: Any, method: str, all_params: list[Params]) -> Optional[float]:
    """None if the server has no answer to give."""
    times, answered = [], False
    for params in all_params:
        start = time.perf_counter()
        result = document.ask(f"textDocument/{method}", **params)
        times.append(1000 * (time.perf_counter() - start))
        answered |= bool(result["items"] if method == "completion" else result)
    return statistics.median(times) if answered else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("module", type=Path)
    parser.add_argument("--server", default="build/bin/mlir-llvm-lsp")
    parser.add_argument("--upstream", default="mlir-lsp-server")
    parser.add_argument("--places", type=int, default=11)
    options = parser.parse_args()

    text, uri = read(options.module), options.module.resolve().as_uri()
    with Client(program=options.server) as ours, Client("--log=error", program=options.upstream) as theirs:
        mine, other = ours.open(text, uri), theirs.open(text, uri)
        mine.diagnostics()
        other.published()
        print(f"\n| Request, on {options.module.name} | mlir-llvm-lsp | mlir-lsp-server |\n|---|--:|--:|")
        for title, (method, all_params) in requests(text, options.places).items():
            if not all_params:
                continue
            figures = (median_milliseconds(mine, method, all_params),
                       median_milliseconds(other, method, all_params) if method in SHARED else None)
            print(f"| {title} |", *("none |" if each is None else f"{each:.1f} ms |" for each in figures))


if __name__ == "__main__":
    main()
