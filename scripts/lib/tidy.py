"""tidy.py BUILD FILE...: runs clang-tidy on the files, except where it has passed the same content before."""

import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path.cwd()
BUILD = sys.argv[1]
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "mlir-llvm-lsp" / "lint"
TIDY = ["clang-tidy", "-p", BUILD, "--quiet", f"--extra-arg=-isystem{ROOT}/build/include"]


def output_of(*command: str) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


@cache
def digest_of(path: str) -> str:
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()


def stamps_by_source() -> dict[Path, Path]:
    """A stamp's name stands for all that decides the result, wherever the checkout is."""
    linter = [TIDY, output_of("clang-tidy", "--version"), digest_of(".clang-tidy")]
    scan = output_of("clang-scan-deps", "-format=experimental-full",
                     f"-compilation-database={BUILD}/compile_commands.json")
    stamps = {}
    for unit in json.loads(scan)["translation-units"]:
        command = unit["commands"][0]
        # A precompiled header differs with its path, and holds only LLVM's headers.
        contents = [digest_of(path) for path in command["file-deps"] if not path.endswith(".pch")]
        key = json.dumps([linter, command["command-line"], contents], ensure_ascii=False).replace(str(ROOT), "")
        stamps[Path(command["input-file"]).resolve()] = PASSED / hashlib.sha256(key.encode()).hexdigest()
    return stamps


def in_groups(sources: list[str]) -> list[list[str]]:
    """Most of clang-tidy's time goes on LLVM's headers, so the files of a folder share one run."""
    groups = defaultdict(list)
    for source in sources:
        # An unused using-declaration is found only in the main file of a run.
        goes_alone = re.search(rb"^\s*using \w+(::\w+)+;", Path(source).read_bytes(), re.MULTILINE)
        groups[source if goes_alone else os.path.dirname(source)].append(source)
    return list(groups.values())


def passes_together(first: str, *others: str) -> bool:
    with tempfile.NamedTemporaryFile("w", suffix=".h") as header:
        header.writelines(f'#include "{ROOT / other}" // NOLINT(bugprone-suspicious-include)\n' for other in others)
        header.flush()
        # The programs that the tests run are not built with our flags, and may throw.
        own_flags = ["--extra-arg=-fexceptions"] if "Inputs" in Path(first).parts else []
        command = [*TIDY, *own_flags, f"--extra-arg=-include{header.name}", first]
        return subprocess.run(command, capture_output=bool(others)).returncode == 0


def main(sources: list[str]) -> int:
    stamps = stamps_by_source()
    PASSED.mkdir(parents=True, exist_ok=True)

    def has_passed(source: str) -> bool:
        stamp = stamps.get(ROOT / source)
        return stamp is not None and stamp.exists()

    def passes(group: list[str]) -> bool:
        if not passes_together(*group):
            # Private names may clash, so only a file alone is said to fail.
            middle = len(group) // 2
            return middle > 0 and passes(group[:middle]) & passes(group[middle:])
        for source in group:
            if stamp := stamps.get(ROOT / source):
                stamp.touch()
        return True

    changed = [source for source in sources if not has_passed(source)]
    print(f"clang-tidy: {len(changed)} of {len(sources)} files to check", flush=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return 0 if all(list(pool.map(passes, in_groups(changed)))) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[2:]))
