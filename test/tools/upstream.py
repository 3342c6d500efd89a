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


def start_of(location):
    return location["range"]["start"]["line"], location["range"]["start"]["character"]


def starts(document, method, place):
    found = document.ask(f"textDocument/{method}", position=place, context={"includeDeclaration": True})
    return [start_of(each) for each in found if each["uri"] == document.uri]


def places_in(text):
    places = [({"line": number, "character": match.start() + 1}, match["name"])
              for number, line in enumerate(text.split("\n")) for match in NAME.finditer(line) if match["name"]]
    return places[::len(places) // MOST_PLACES + 1]


def agree(document, method, name, ours, theirs):
    if not name.startswith("@"):
        return ours == set(theirs[:1] if method == "definition" else theirs)
    # Upstream has a symbol defined at its op's name, and misses uses in some attributes.
    line, character = theirs[0]
    highlights = document.ask("textDocument/documentHighlight", position={"line": line, "character": character})
    definition = {start_of(each) for each in highlights if each["kind"] == 3}
    if method == "definition":
        return len(ours) == 1 and ours == definition
    return ours >= {*definition, *theirs[1:]}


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
            if expected := starts(other, method, place):
                found = set(starts(mine, method, place))
                if not (same := agree(mine, method, name, found, expected)):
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
