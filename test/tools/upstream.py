"""upstream.py PATH...: wherever mlir-lsp-server finds a definition or references, so must we.

It asks both servers at every name in the .mlir files, and prints the differences.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

from lsp import CURSOR, Client, read

NAME = re.compile(r'//.*|(?P<name>[%^#!][\w$.-]+|@[\w$.]+|@"[^"\n]*")|"(?:[^"\\\n]|\\.)*"')
MOST_PLACES = 300


def starts(locations, uri):
    return {(each["range"]["start"]["line"], each["range"]["start"]["character"])
            for each in locations if each["uri"] == uri}


def places_in(text):
    places = [({"line": number, "character": match.start() + 1}, match["name"])
              for number, line in enumerate(text.split("\n")) for match in NAME.finditer(line) if match["name"]]
    return places[::len(places) // MOST_PLACES + 1]


def agree(method, name, ours, theirs):
    # Upstream places a symbol's definition on the name of its op.
    if name.startswith("@") and method == "definition":
        return [line for line, _ in ours] == [theirs[0][0]]
    if method == "definition":
        return ours == {theirs[0]}
    # It also misses the symbols that only the generic form or an alias names.
    return set(theirs[1:]) <= ours if name.startswith("@") else set(theirs) == ours


def valid_chunks(path):
    """The file with only those chunks that upstream accepts: others may crash it or hang it."""
    # Upstream counts bytes where the protocol counts UTF-16 units.
    text = read(path).replace(CURSOR, "").encode("ascii", "replace").decode()
    chunks = re.split(r"(?m)^// -----$", text)
    return "// -----".join(chunk if is_valid(chunk) else "\n" * chunk.count("\n") for chunk in chunks)


def is_valid(chunk):
    try:
        command = ["mlir-opt", "--allow-unregistered-dialect", "--mlir-disable-threading", "-o", os.devnull]
        return subprocess.run(command, input=chunk.encode(), capture_output=True, timeout=10).returncode == 0
    except subprocess.TimeoutExpired:
        return False


def compare(path, ours, theirs):
    """Yields whether they agree, for each answer that upstream gives."""
    text = valid_chunks(path)
    uri = path.resolve().as_uri()
    mine, other = ours.open(text, uri), theirs.open(text, uri)
    other.published()
    for place, name in places_in(text):
        for method in "definition", "references":
            params = {"position": place, "context": {"includeDeclaration": True}}
            expected = [start for each in other.ask(f"textDocument/{method}", **params) for start in starts([each], uri)]
            if expected:
                found = starts(mine.ask(f"textDocument/{method}", **params), uri)
                if not (same := agree(method, name, found, expected)):
                    print(f"{path}:{place['line'] + 1}: {method} of {name}: {sorted(found)}, not {expected}")
                yield same
    mine.close()
    other.close()


def main(paths):
    files = sorted(file for path in map(Path, paths) for file in (*path.rglob("*.mlir"), path) if file.is_file())
    with Client() as ours, Client("--log=error", program="mlir-lsp-server") as theirs:
        outcomes = [same for file in files for same in compare(file, ours, theirs)]
    print(f"{sum(outcomes)} of {len(outcomes)} answers agree")
    return 0 if outcomes and all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
