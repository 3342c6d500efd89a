"""Checks MLIR that was imported with debug information, and finds each diagnostic's place in the source program."""

import json
import re
import subprocess
import sys
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

DEFAULT_SERVER = Path(__file__).resolve().parents[2] / "build/bin/mlir-llvm-lsp"


class Finding(NamedTuple):
    file: str
    line: int
    severity: str
    code: str
    message: str
    # These are places in the source program, each as FILE:LINE. A place is empty if its op has no location.
    source: str
    note_sources: list[str]


class Locations:
    def __init__(self, text: bytes) -> None:
        self.lines = text.split(b"\n")
        self.aliases = dict(re.findall(rb"^(#loc\d*) = loc\((.*)\)$", text, re.M))

    def source_of(self, diagnostic: dict[str, Any]) -> str:
        """Returns where the op of a diagnostic or note came from; for inlined code, the place in the callee."""
        location = self.lines[diagnostic["range"]["start"]["line"] - 1].rpartition(b" loc(")[2]
        while found := re.search(rb'#loc\d*|"([^"]*)":(\d+):\d+', location):
            if found[2]:
                return f"{found[1].decode().removeprefix('./')}:{int(found[2])}"
            location = self.aliases[found[0]]
        return ""


@lru_cache(maxsize=1)
def locations_in(file: str) -> Locations:
    return Locations(Path(file).read_bytes())


def check(server: Path, path: Path) -> list[Finding]:
    """Returns the errors and warnings for a file, or for the files of a folder."""
    try:
        done = subprocess.run([server.absolute(), "check", "--format=json", path], capture_output=True, text=True)
    except OSError as error:
        sys.exit(f"cannot run {server}: {error.strerror}")
    if done.returncode not in (0, 1):
        sys.exit(f"{server} ended with status {done.returncode} on {path}:\n{done.stderr}")
    findings = []
    for each in json.loads(done.stdout)["diagnostics"]:
        if each["severity"] in ("error", "warning"):
            source_of = locations_in(each["file"]).source_of
            findings.append(Finding(each["file"], each["range"]["start"]["line"], each["severity"], each["code"],
                                    each["message"], source_of(each), [source_of(note) for note in each["notes"]]))
    return findings
