# RUN: %python %s %root
"""No folder of the source includes one that includes it, however indirectly."""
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
