"""edits.py MODULE: times edits other than a typo, and what a long run of them leaves behind."""

import random
import re
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median
from typing import Callable

from lsp import Client, Document
from measure import memory_mib, milliseconds, print_header, print_row, processes, type_at

Place = tuple[int, int]
END_OF_LINE = 1 << 30


def places(text: str, pattern: str) -> list[Place]:
    return [(n, match.end()) for n, line in enumerate(text.split("\n")) if (match := re.match(pattern, line))]


def settle(document: Document) -> None:
    """Waits until every item is checked. A pull would also wait for the check of the whole file."""
    document.published(lambda found: not found)


def time_edits(document: Document, where: list[Place], typed: str, wait: Callable[[Place], object]) -> float:
    def type_and_wait(place: Place) -> None:
        type_at(document, *place, typed)
        wait(place)

    times = []
    for line, column in where:
        times.append(milliseconds(lambda: type_and_wait((line, column))))
        type_at(document, line, column, "", len(typed))
        settle(document)
    return median(times)


def processor_ticks(client: Client) -> int:
    return sum(sum(map(int, (p / "stat").read_text().rsplit(") ")[-1].split()[11:13])) for p in processes(client))


def most_used(text: str, pattern: str) -> tuple[str, int]:
    return Counter(re.findall(pattern, text)).most_common(1)[0]


def measure_bursts(document: Document, ops: list[Place]) -> None:
    def hover_after(burst: list[Place], place: Place) -> float:
        for line, _ in burst:
            type_at(document, line, END_OF_LINE, " ")
        position = {"line": place[0], "character": place[1] + 1}
        taken = milliseconds(lambda: document.ask("textDocument/hover", position=position))
        settle(document)
        return taken

    draw = random.Random(2)
    bursts: dict[str, Callable[[Place], list[Place]]] = {
        "1 edit": lambda place: [place],
        "a burst of 200 in one function": lambda place: [place] * 200,
        "a burst of 200 all over the file": lambda place: [*draw.sample(ops, 199), place],
    }
    times = [[hover_after(burst(place), place) for burst in bursts.values()] for place in draw.sample(ops, 31)]
    for title, column in zip(bursts, zip(*times)):
        print_row(f"A hover after {title}, ms", median(column))


def measure_beside_sweeps(document: Document, where: list[Place]) -> None:
    """VS Code asks for these after every edit, so the next key finds the server at work on them."""
    times = []
    for line, column in where:
        for method in "semanticTokens/full", "foldingRange", "documentSymbol", "documentLink":
            document.client.start(f"textDocument/{method}", {"textDocument": {"uri": document.uri}})
        time.sleep(0.02)
        times.append(time_edits(document, [(line, column)], "q", lambda _: document.published(bool)))
    print_row("A typo during requests about the whole file, ms", median(times))


def measure_module(client: Client, path: str) -> None:
    text = Path(path).read_text()
    document = client.open(text)
    document.diagnostics()
    ops = places(text, r"\s+%\w+ = (?=llvm\.)")
    draw = random.Random(1)

    def complete(_: Place) -> None:
        settle(document)

    def ask(method: str, place: Place, **params: str) -> None:
        assert document.ask(method, position={"line": place[0], "character": place[1] + 1}, **params)

    print_row("A valid edit, until its diagnostics, ms", time_edits(document, draw.sample(ops, 31), " ", complete))
    preview = time_edits(document, draw.sample(ops, 31), " ", lambda p: ask("mlirLlvm/translate", p, scope="function"))
    print_row("A valid edit, until its function's preview, ms", preview)
    whole = milliseconds(lambda: subprocess.run(["mlir-translate", "--mlir-to-llvmir", path], capture_output=True))
    print_row("`mlir-translate` on the file, ms", whole)
    held: dict[str, int] = {}

    def preview_module(_: object = None) -> None:
        held["since"] = document.ask("mlirLlvm/translate", **held)["id"]

    print_row("The whole module's first preview, ms", milliseconds(preview_module))
    times = []
    for place in draw.sample(ops, 5):
        type_at(document, *place, " ")
        times.append(milliseconds(preview_module))
    print_row("A valid edit, until the whole module's preview, ms", median(times))
    print_row("An unclosed brace, ms",
              time_edits(document, draw.sample(ops, 31), "{", lambda _: document.published(bool)))

    callee, calls = most_used(text, r"llvm\.call [^@\n]*(@\w+)\(")
    signature = places(text, rf".*llvm\.func .*{callee}\(")
    print_row(f"The signature of a function with {calls:,} calls, ms", time_edits(document, signature, " ", complete))
    alias, uses = most_used(text, r"#tbaa_tag\d*\b")
    print_row(f"An alias with {uses - 1:,} uses, ms", time_edits(document, places(text, f"{alias} = "), " ", complete))

    measure_beside_sweeps(document, draw.sample(ops, 31))
    measure_bursts(document, ops)

    for done in range(1, 10_001):
        if done % 2:
            place = draw.choice(ops)
        type_at(document, *place, *(("q", 0) if done % 2 else ("", 1)))
        document.published(lambda found: bool(found) == bool(done % 2))
        if done in (1_000, 5_000, 10_000):
            print_row(f"Memory after {done:,} edits, MiB", memory_mib(client))

    document.diagnostics()
    time.sleep(1)
    before = processor_ticks(client)
    time.sleep(3)
    print_row("Processor ticks in 3 idle seconds", processor_ticks(client) - before)


def measure_long_function(client: Client) -> None:
    body = "".join(f"  %v{n + 1} = llvm.add %v{n}, %v0 : i32\n" for n in range(50_000))
    document = client.open(f"llvm.func @f(%v0: i32) {{\n{body}  llvm.return\n}}\n", "file:///long-function.mlir")
    document.diagnostics()
    middle = [(n, 2) for n in range(25_000, 25_005)]
    for title, typed in ("A typo", "q"), ("A valid edit", " "):
        print_row(f"{title} in one function of 50,000 lines, ms",
                  time_edits(document, middle, typed, lambda _: document.published()))


def measure_long_line(client: Client) -> None:
    text = "".join(f"llvm.func @f{n}(i32, i32, i32) -> i64 " for n in range(250_000))
    document = client.open(text, "file:///long-line.mlir")
    document.diagnostics()
    middle = [(0, text.index(f"@f{n}(")) for n in range(125_000, 125_005)]
    print_row("A valid edit in one line of 10 MB, ms",
              time_edits(document, middle, " ", lambda _: settle(document)))


if __name__ == "__main__":
    print_header("Measure", "Figure")
    with Client() as server:
        measure_module(server, sys.argv[1])
        measure_long_function(server)
        measure_long_line(server)
