# RUN: %python %s %root
"""No folder includes one that includes it, however indirectly, and no source file has a public type."""
import graphlib
import re
import sys
from pathlib import Path

roots = [Path(sys.argv[1], root) for root in ("lib/Text", "lib/Platform", "lib/IR", "server")]
needs = {}
for root in roots:
    for file in [*root.rglob("*.h"), *root.rglob("*.cpp")]:
        folder = Path("Platform") if root.name == "Platform" else file.parent.relative_to(root)
        for included in re.findall(r'^#include "([A-Z].*)/[^/]*"', file.read_text(), re.M):
            if Path(included) != folder:
                needs.setdefault(folder, set()).add(Path(included))

assert Path("Syntax") in needs[Path("Document")]
graphlib.TopologicalSorter(needs).prepare()

# The build compiles all headers together, which shows two types of one name. It cannot see those of a source file.
for source in (file for root in roots for file in root.rglob("*.cpp")):
    public = re.sub(r"^namespace {$.*?^} // namespace$", "", source.read_text(), flags=re.M | re.S)
    types = re.findall(r"^(?:struct|class|union|enum)(?: class)? (\w+)(?: final)?(?: : .*)? {", public, re.M)
    assert not types, f"{source}: put {types} in an anonymous namespace"
