# RUN: %python %s %root
"""Every code has a page, whose bad example gives that code and whose good one is clean. See also rules-run.py."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from lsp import Client, read

root = Path(sys.argv[1])
pages = root / "docs/rules"
codes = re.findall(r'^CODE\(\w+, "(.+?)"', read(root / "lib/Text/Findings/Codes.def"), re.M)
assert codes and sorted(codes + ["README"]) == sorted(page.stem for page in pages.glob("*.md"))
[only_in_a_run] = re.findall(r"^\| Only in a .*", read(pages / "README.md"), re.M)


def check(example, library="", verb=("check", "--verify-diagnostics")):
    """For the codes that take an option. The example is MLIR, or a project file."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.mlir").write_text("llvm.func @f()")
        Path(folder, ".mlir-llvm-lsp.yaml" if example.startswith("tool:") else "a.mlir").write_text(example)
        command = ["mlir-llvm-lsp", *verb, "--allow-tools", folder]
        if library:
            Path(folder, "library.ll").write_text(library)
            command.append(f"--link={folder}/library.ll")
        return subprocess.run(command, capture_output=True, text=True).stdout


with Client() as client:
    for code in codes:
        assert f"({code}.md)" in read(pages / "README.md"), code
        page = read(pages / f"{code}.md")
        bad, good = (re.search(rf"## {title}\n.*?```\w+\n(.*?)```", page, re.S)[1] for title in ("Bad", "Good"))
        if code in ("unmet-expectation", "tool-failed"):
            assert f"[{code}]" in check(bad) and check(good) == "", code
            continue
        if code == "filecheck":
            assert f"[{code}]" in check(bad, verb=["test"]) and check(good, verb=["test"]).startswith("PASS"), code
            continue
        if library := re.search(r"the linked file has this:\n\n```llvm\n(.*?)```", page, re.S):
            assert f"[{code}]" in check(bad, library[1]) and check(good, library[1]) == "", code
            continue
        assert code in client.open(bad).codes() or f"({code}.md)" in only_in_a_run, code
        left = [d for d in client.open(good).diagnostics() if d["severity"] <= 2 or d["code"] == code]
        assert not left, (code, left)

for document in [*root.glob("*.md"), *root.glob("docs/**/*.md")]:
    for link in re.findall(r"\]\((?!\w+:)([^)#]+)", re.sub(r"```.*?```|`.*?`", "", read(document), flags=re.S)):
        assert (document.parent / link).exists(), f"{document}: {link}"
