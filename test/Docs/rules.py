# RUN: %python %s %root
"""Every code has a page, whose bad example gives that code and whose good one is clean."""

import re
import sys
from pathlib import Path

from lsp import Client, read

root = Path(sys.argv[1])
pages = root / "docs/rules"
codes = re.findall(r'^CODE\(\w+, "(.+?)"', read(root / "lib/Text/Findings/Codes.def"), re.M)
assert codes and sorted(codes + ["README"]) == sorted(page.stem for page in pages.glob("*.md"))

with Client() as client:
    for code in codes:
        assert f"({code}.md)" in read(pages / "README.md"), code
        page = read(pages / f"{code}.md")
        bad, good = (re.search(rf"## {title}\n.*?```mlir\n(.*?)```", page, re.S)[1] for title in ("Bad", "Good"))
        assert code in client.open(bad).codes(), code
        left = [d for d in client.open(good).diagnostics() if d["severity"] <= 2 or d["code"] == code]
        assert not left, (code, left)

for document in [*root.glob("*.md"), *root.glob("docs/**/*.md")]:
    for link in re.findall(r"\]\((?!\w+:)([^)#]+)", re.sub(r"```.*?```|`.*?`", "", read(document), flags=re.S)):
        assert (document.parent / link).exists(), f"{document}: {link}"
