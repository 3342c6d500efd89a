"""Times the server beside upstream's mlir-lsp-server. Each figure is the median of several runs."""

import argparse
import random
import re
from pathlib import Path
from statistics import median

from lsp import Client, Document
from measure import memory_mib, milliseconds, print_header, print_row, type_at

OP = re.compile(r"\s+%\w+ = llvm\.")


def race(program: str, text: str, edits: int) -> dict[str, float]:
    lines = text.split("\n")
    ops = [(n, match.end()) for n, line in enumerate(lines) if (match := OP.match(line))]
    draw = random.Random(1)
    is_ours = program == "mlir-llvm-lsp"
    with Client(*([] if is_ours else ["--log=error"]), program=program) as client:
        documents: list[Document] = []

        def settle() -> None:
            found = documents[0].diagnostics() if is_ours else documents[0].published()
            assert all(d["severity"] > 2 for d in found), found[0]

        def open_it() -> None:
            documents.append(client.open(text))
            settle()

        def edit(line: int, column: int, typed: str, erased: int) -> None:
            if is_ours:
                return type_at(documents[0], line, column, typed, erased)
            # Upstream takes whole documents only.
            lines[line] = lines[line][:column] + typed + lines[line][column + erased:]
            documents[0].change({"text": "\n".join(lines)})

        def hover(line: int, column: int) -> None:
            assert documents[0].ask("textDocument/hover", position={"line": line, "character": column})

        def mistype(line: int, column: int) -> None:
            edit(line, column, "q", 0)
            documents[0].published(lambda found: any(d["range"]["start"]["line"] == line for d in found))

        opened = milliseconds(open_it)
        hovers = [milliseconds(lambda: hover(*place)) for place in draw.sample(ops, 20)]
        keystrokes = []
        for line, column in draw.sample(ops, edits):
            keystrokes.append(milliseconds(lambda: mistype(line, column)))
            edit(line, column, "", 1)
            settle()
        return {"keystroke, ms": median(keystrokes), "open, ms": opened, "hover, ms": median(hovers),
                "memory, MiB": memory_mib(client)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--edits", type=int, default=7)
    args = parser.parse_args()
    print_header("Module", "Figure", "Ours", "Upstream", "Upstream / ours")
    for path in args.files:
        runs = [[race(program, path.read_text(), args.edits) for program in ("mlir-llvm-lsp", "mlir-lsp-server")]
                for _ in range(args.runs)]
        for name in runs[0][0]:
            ours, upstream = (median(run[side][name] for run in runs) for side in (0, 1))
            print_row(path.name, name, ours, upstream, f"{upstream / ours:.2f}")


if __name__ == "__main__":
    main()
