# REQUIRES: csmith
# RUN: %python %s
"""Csmith's programs get no warning, at any level, unless a run under the sanitizers shows a fault on its line.

For a longer run: csmith.py COUNT [FIRST-SEED]
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from imported import check
from random_programs import CSMITH_HEADERS, generate

LEVELS = ["-O0", "-O1", "-O2"]
CLANG = ["clang", "-w", "-gline-tables-only", CSMITH_HEADERS]
SERVER = Path(shutil.which("mlir-llvm-lsp"))
# Some of Csmith's programs never end.
RUN_SECONDS = 10


def output_of(folder, *command, stdin=None):
    return subprocess.run(command, cwd=folder, input=stdin, stdout=subprocess.PIPE, check=True).stdout


def faulty_lines(folder):
    """Returns the places of program.c that the sanitizers' reports name."""
    output_of(folder, *CLANG, "-fsanitize=address,undefined", "program.c", "-o", "program")
    report = subprocess.run(["timeout", str(RUN_SECONDS), "./program"], cwd=folder, capture_output=True, text=True)
    return set(re.findall(r"^(?:SUMMARY: .*?\b)?(program\.c:\d+)", report.stderr, re.M))


def judge(folder, program):
    """Returns the findings that a run confirms, and those that it does not."""
    (folder / "program.c").write_text(program)
    for level in LEVELS:
        bitcode = output_of(folder, *CLANG, level, "-c", "-emit-llvm", "program.c", "-o-")
        output_of(folder, "mlir-translate", "--import-llvm", "--mlir-print-debuginfo", "-o", f"program{level}.mlir",
                  stdin=bitcode)
    findings = check(SERVER, folder)
    faults = faulty_lines(folder) if findings else set()
    confirmed = [each for each in findings if faults & {each.source, *each.note_sources}]
    return confirmed, [each for each in findings if each not in confirmed]


def test_planted_faults(folder):
    """Both faults are reported at each level, and the run confirms only the one that it reaches."""
    head, tail = re.split(r"(?<=int print_hash_value = 0;\n)", generate(folder, 1))
    planted = """static volatile int planted[4];
                 if (argc > 1) planted[6] = 1;
                 planted[4] = 1;\n"""
    for findings, line in zip(judge(folder, head + planted + tail), (3, 2)):
        found = {(Path(each.file).name, each.code, each.source) for each in findings}
        source = f"program.c:{len(head.splitlines()) + line}"
        assert found == {(f"program{level}.mlir", "access-out-of-bounds", source) for level in LEVELS}, found


def main(count=12, first=2):
    false_alarms = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        test_planted_faults(folder)
        for seed in range(first, first + count):
            for each in judge(folder, generate(folder, seed))[1]:
                print(f"seed {seed}: {Path(each.file).name}:{each.line} from {each.source}: {each.message}"
                      f" [{each.code}]", flush=True)
                false_alarms += 1
    print(f"{count} programs at {len(LEVELS)} levels: {false_alarms} findings that no run confirms")
    sys.exit(false_alarms > 0)


main(*map(int, sys.argv[1:]))
