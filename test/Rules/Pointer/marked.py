# RUN: %python %s %S/Inputs/values.mlir %S/Inputs/memory.mlir %S/Inputs/effects.mlir %S/Inputs/calls.mlir
"""Each file has a finding on exactly the lines that end in `// breaks: CODE...`."""

import re
import sys

from lsp import Client, read

with Client() as client:
    for path in sys.argv[1:]:
        text = read(path)
        wanted = sorted(
            (number, code)
            for number, line in enumerate(text.splitlines(), 1)
            for codes in re.findall(r"// breaks: (.*)", line)
            for code in codes.split()
        )
        diagnostics = client.open(text, f"file://{path}").diagnostics()
        found = sorted((d["range"]["start"]["line"] + 1, d["code"]) for d in diagnostics if d["severity"] <= 2)
        assert wanted and found == wanted, (path, set(found) ^ set(wanted), [d["message"] for d in diagnostics])
