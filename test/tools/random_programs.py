"""Csmith's random C programs."""

import shutil
import subprocess
from pathlib import Path

CSMITH_HEADERS = f"-I{Path(shutil.which('csmith')).resolve().parents[1]}/include/csmith"


def generate(folder: Path, seed: int, *options: str) -> str:
    # Csmith takes the addresses of packed members. That is a fault, which a native run sees only by luck.
    return subprocess.run(["csmith", "--concise", "--no-packed-struct", *options, "--seed", str(seed)], cwd=folder,
                          stdout=subprocess.PIPE, text=True, check=True).stdout
