"""Compiles one program for one target at one level, into a folder of MLIR files."""

import hashlib
import json
import shutil
import subprocess
import tempfile
from fnmatch import fnmatch
from pathlib import Path

from debian import Debian
from programs import Program
from targets import TARGETS, Target, header_flags

# Files are linked into modules, so that the rules see across calls. Each module has about this many lines of source.
MODULE_LINES = 60_000
# This file marks a finished folder. It holds the recipe's digest, and the number of lines in each source.
RECORD = "sources.json"


def run(command: list[str | Path], folder: Path) -> bytes:
    return subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout


def prepared_source(program: Program, debian: Debian) -> Path:
    source = debian.source(program.package)
    if program.preparation and not (source / ".prepared").exists():
        run(["sh", "-c", program.preparation], source)
        (source / ".prepared").touch()
    return source


def source_files(program: Program, target: Target, source: Path) -> list[Path]:
    files = {path.relative_to(source) for pattern in program.files.format(musl=target.musl).split()
             for path in source.glob(pattern)}
    if program.package == "musl":
        # A file in an architecture's folder replaces the portable one of its name.
        files -= {path.relative_to(source).parents[1] / f"{path.stem}.c"
                  for path in source.glob(f"src/*/{target.musl}/*")}
    return sorted(path for path in files if not any(fnmatch(str(path), each) for each in program.skipped.split()))


def in_modules(lines_by_file: dict[Path, int]) -> list[list[Path]]:
    modules: list[list[Path]] = []
    lines = MODULE_LINES
    for path, count in lines_by_file.items():
        if lines + count > MODULE_LINES:
            modules.append([])
            lines = 0
        modules[-1].append(path)
        lines += count
    return modules


def write_module(command: list[str], is_unity: bool, files: list[Path], source: Path, output: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        if is_unity:
            unity = Path(folder, f"unity{files[0].suffix}")
            # With #include, flang would give the code no locations.
            unity.write_bytes(b"".join(f'\n#line 1 "{path}"\n'.encode() + (source / path).read_bytes()
                                       for path in files))
            files = [unity]
        parts = [Path(folder, f"{n}.bc") for n in range(len(files))]
        for path, part in zip(files, parts):
            run([*command, "-I.", "-c", "-emit-llvm", path, "-o", part], source)
        linked = Path(folder, "linked.bc")
        run(["llvm-link", *parts, "-o", linked], source)
        # flang's line tables hold types, and MLIR 22 crashes on printing some of its string types.
        run(["opt", "-passes=strip-nonlinetable-debuginfo", linked, "-o", linked], source)
        run(["mlir-translate", "--import-llvm", "--mlir-print-debuginfo", linked, "-o", output], source)


def compile_build(program: Program, build: str, debian: Debian, folder: Path) -> bool:
    """Returns false if the folder already holds this build."""
    target_name, level = build.split("-")
    target = TARGETS[target_name]
    source = prepared_source(program, debian)
    command = [program.compiler, f"--target={target.triple}", f"-{level}", "-gline-tables-only", "-w",
               *program.flags.format(musl=target.musl).split()]
    if program.compiler != "flang":
        command += header_flags(target, program.compiler == "clang++", debian)
    lines = {path: (source / path).read_bytes().count(b"\n") for path in source_files(program, target, source)}
    modules = in_modules(lines)

    recipe = [run([program.compiler, "--version"], source), command, program.is_unity, modules]
    digest = hashlib.sha256(repr(recipe).encode()).hexdigest()
    if (folder / RECORD).exists() and json.loads((folder / RECORD).read_text())["recipe"] == digest:
        return False

    # A check passes over hidden folders, so it never sees half of a build.
    unfinished = folder.with_name(f".{folder.name}")
    shutil.rmtree(unfinished, ignore_errors=True)
    unfinished.mkdir()
    for n, files in enumerate(modules):
        write_module(command, program.is_unity, files, source, unfinished / f"{n}-{files[0].stem}.mlir")
    sources = {f"{program.package}/{path}": count for path, count in lines.items()}
    (unfinished / RECORD).write_text(json.dumps({"recipe": digest, "triple": target.triple, "lines": sources}))
    shutil.rmtree(folder, ignore_errors=True)
    unfinished.rename(folder)
    return True
