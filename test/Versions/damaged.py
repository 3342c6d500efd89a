# RUN: rm -rf %t && mkdir -p %t && %python %s %t %S
"""Damaged and half-typed text of other versions never crashes the respelling, and its check always ends."""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

folder = Path(sys.argv[1])
TOKEN = re.compile(r'"[^"\n]*"|[\w.#!%@^]+|\S')
chunks = [re.sub(r"(?m)^\s*//.*\n", "", chunk) for file in sorted(Path(sys.argv[2]).rglob("*.mlir"))
          for chunk in file.read_text().split("// -----")]
chunks = [chunk for chunk in chunks if TOKEN.search(chunk)]
draw = random.Random(int(sys.argv[3]) if sys.argv[3:] else 1)
for number in range(1500):
    text = draw.choice(chunks)
    tokens = list(TOKEN.finditer(text))
    start, end = draw.choice(tokens).span()
    (folder / f"{number}.mlir").write_text(draw.choice([
        text[:start] + text[end:],
        text[:start] + draw.choice(tokens)[0] + text[end:],
        text[:start] + draw.choice("<>{}(),=:") + text[start:],
        text[:end] + "\n" + text[end:].partition("\n")[2],
    ]))

for options in [], ["--mlir-version=24"], ["--mlir-version=19"]:
    command = ["mlir-llvm-lsp", "check", "--format=json", *options, folder]
    result = subprocess.run(command, capture_output=True, timeout=600)
    found = json.loads(result.stdout)["diagnostics"]
    assert any(each["code"] == "syntax" for each in found)
    # The respelling is a part of parsing.
    crashes = [each for each in found if each["code"] == "toolchain-crash" and "parser" in each["message"]]
    assert not crashes, crashes
