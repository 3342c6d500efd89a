# Most features run in the server's own process, so no text may make one of them fail.
# RUN: %python %s %S

import random
import re
import sys
from pathlib import Path

from lsp import CURSOR, Client, RequestError, position, read

AT_POSITION = ("definition", "references", "prepareCallHierarchy", "signatureHelp", "completion")
WHOLE = ("documentSymbol", "foldingRange", "documentLink", "semanticTokens/full", "formatting")
SCRAPS = [*'{}()[]<>"%^@#!:,=\n', "::", "->", "^b:", "%x =", "loc(", "module", "sym_name = ", "😀", "\n// -----\n"]

rng = random.Random(0)
sources = [re.sub(r"(?m)^ *// (RUN|CHECK).*\n", "", read(path)).replace(CURSOR, "")
           for path in sorted(Path(sys.argv[1]).glob("*.mlir"))]


def damaged():
    """A text, and the place of its last damage."""
    text = rng.choice(sources)
    text = text[rng.choice([0, rng.randrange(len(text))]):][:rng.randrange(1, 900)]
    for _ in range(rng.randrange(1, 8)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(SCRAPS) + text[at + rng.randrange(12):]
    return text, at + 1


def nested(opener):
    return f"llvm.func @f() {{\n{opener * 3000}", 16 + 2000 * len(opener)


with Client() as client:
    extremes = [("", 0), *map(nested, ["(", "scf.if %c {\n", "module {\n", "@f::"])]
    for text, at in extremes + [damaged() for _ in range(150)]:
        document = client.open(text)
        for method in WHOLE:
            document.ask(f"textDocument/{method}")
        for place in position(text, at), position(text, rng.randrange(len(text) + 1)):
            for method in AT_POSITION:
                document.ask(f"textDocument/{method}", position=place)
            document.ask("textDocument/inlayHint", range={"start": position(text, 0), "end": place})
            [selection] = document.ask("textDocument/selectionRange", positions=[place])
            start, end = ((end["line"], end["character"]) for end in map(selection["range"].get, ("start", "end")))
            assert start <= (place["line"], place["character"]) <= end, text
            try:
                document.ask("textDocument/rename", position=place, newName="renamed")
            except RequestError as refusal:
                assert refusal.code == -32803, refusal
