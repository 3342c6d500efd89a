# RUN: %python %s
"""Indentation and line breaks change neither the diagnostics of a valid module nor its translation.

For a longer run: layout.py COUNT FILE...
"""

import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from lsp import read

FILES = [Path(__file__).parent / name for name in (
    "Inputs/every-item.mlir", "Inputs/clang-items.mlir", "../Inputs/debug-info.mlir", "../Inputs/gpu.mlir")]
STRING = r'"(?:[^"\\\n]|\\.)*"'
# A line may be broken wherever there is a blank, and after most opening brackets.
PIECE = re.compile(rf"(\s*)((?:{STRING}|\{{-#|[^\s(\[{{])*[(\[{{]?)")


def without_comments(text):
    return re.sub(rf"({STRING})|//.*", lambda match: match[1] or "", text)


def lay_out(draw, text):
    breaks, joins = draw.choice([(0, 0), (0, 0), (0.05, 0), (0.3, 0.1), (1, 0), (0, 0.5)])
    widest = draw.choice([1, 4, 9])
    result = []
    for blanks, piece in PIECE.findall(text):
        starts_line = draw.random() >= joins if "\n" in blanks else draw.random() < breaks
        result += ["\n" + " " * draw.randrange(widest) if starts_line else blanks and " ", piece]
    return "".join(result) + "\n"


def run(text, *command):
    done = subprocess.run(command, input=text.encode(), capture_output=True, timeout=60)
    return done.stdout if done.returncode == 0 else None


def are_valid(texts):
    return run("\n// -----\n".join(texts), "mlir-opt", "--allow-unregistered-dialect", "--split-input-file") is not None


def findings_in(folder, texts):
    """For each text, its diagnostics. A place is the number of characters before it that are not blank."""
    for name, text in texts.items():
        (folder / name).write_text(text)
    checked = subprocess.run(["mlir-llvm-lsp", "check", "--format=json", folder], capture_output=True)
    found = {name: set() for name in texts}
    for finding in json.loads(checked.stdout)["diagnostics"]:
        name, start = Path(finding["file"]).name, finding["range"]["start"]
        lines = texts[name].split("\n")
        before = "".join(lines[:start["line"] - 1]) + lines[start["line"] - 1][:start["column"] - 1]
        found[name].add((finding["code"], len("".join(before.split())), "".join(finding["message"].split())))
    return found


def main(count="60", *paths):
    chunks = [without_comments(chunk) for path in paths or FILES for chunk in read(path).split("// -----")]
    sources = [text for text in chunks if text.strip() and are_valid([text])]
    assert paths or len(sources) == len(FILES)
    texts = {f"{n}.mlir": text for n, text in enumerate(sources)}
    origins = {f"{seed % len(sources)}-{seed}.mlir": f"{seed % len(sources)}.mlir" for seed in range(int(count))}
    texts |= {name: lay_out(random.Random(name), texts[origin]) for name, origin in origins.items()}
    if paths:
        origins = {name: origin for name, origin in origins.items() if are_valid([texts[name]])}
    assert are_valid(texts[name] for name in origins)

    folder = Path(tempfile.mkdtemp())
    found = findings_in(folder, texts)
    problems = [f"{name}: {found[name] ^ found[origin]}" for name, origin in origins.items()
                if found[name] != found[origin]]
    if not paths:
        assert any(found.values()), "some source must have a diagnostic to keep"
        expected = run(texts["1.mlir"], "mlir-translate", "--mlir-to-llvmir")
        assert expected
        problems += [f"{name}: translated otherwise" for name, origin in origins.items()
                     if origin == "1.mlir" and run(texts[name], "mlir-llvm-lsp", "translate", "-") != expected]
    print(f"{len(origins)} layouts of {len(sources)} modules")
    assert not problems, f"in {folder}:\n" + "\n".join(problems)
    shutil.rmtree(folder)


main(*sys.argv[1:])
