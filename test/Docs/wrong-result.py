# RUN: rm -rf %t && mkdir %t && cd %t && %python %s %root
"""The commands of docs/wrong-result.md print what the page shows, in which `...` stands for any lines."""
import re
import shutil
import subprocess
import sys
from pathlib import Path

root = Path(sys.argv[1])
for example in "diagonals.mlir", "reverse.mlir":
    shutil.copy(root / "examples" / example, ".")
sessions = "".join(re.findall(r"```console\n(.*?)```", (root / "docs/wrong-result.md").read_text(), re.S))
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*\n)", re.M)
printed = subprocess.run(["bash", "-c", "".join(COMMAND.findall(sessions))], stdout=subprocess.PIPE,
                         stderr=subprocess.STDOUT, text=True).stdout
shown = COMMAND.sub("", sessions).split("...\n")
assert len(shown) > 1 and re.fullmatch("(?:.*\n)*".join(map(re.escape, shown)), printed), printed

# The test that it ends with passes.
for command in re.findall("RUN" ": (.*)", Path("test.mlir").read_text()):
    subprocess.run(["bash", "-o", "pipefail", "-c", command.replace("%s", "test.mlir").replace("%t", "after.mlir")],
                   check=True)
