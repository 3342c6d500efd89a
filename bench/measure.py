"""What the benchmarks share."""

import contextlib
import time
from pathlib import Path
from typing import Callable

from lsp import Client, Document


def milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def processes(client: Client) -> list[Path]:
    return [Path(f"/proc/{pid}") for pid in [client.process.pid, *client.descendants()]]


def memory_mib(client: Client) -> float:
    """The proportional set size of the server and its workers."""
    rows = []
    for process in processes(client):
        # A spent worker may just have ended.
        with contextlib.suppress(ProcessLookupError, FileNotFoundError):
            rows += (process / "smaps_rollup").read_text().splitlines()
    return sum(int(row.split()[1]) for row in rows if row.startswith("Pss:")) / 1024


def type_at(document: Document, line: int, column: int, typed: str, erased: int = 0) -> None:
    """An edit that costs the client nothing; `document.text` does not follow it."""
    start, end = ({"line": line, "character": at} for at in (column, column + erased))
    document.change({"range": {"start": start, "end": end}, "text": typed})


def print_row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:,.1f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print("|" + "---|" * len(titles))
