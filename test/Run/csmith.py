# REQUIRES: csmith
# RUN: %python %s
"""Csmith's programs print what they print natively, with no fault, also for 32-bit and big-endian targets.

For a longer run: csmith.py COUNT [FIRST-SEED]
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from random_programs import CSMITH_HEADERS, generate
from running import account_of, compiled, for_target, imported, natively, run

OTHER_TRIPLES = ["i386-linux-gnu", "powerpc64-linux-gnu", "armv7-linux-gnueabihf", "mips-linux-gnu", "s390x-linux-gnu"]
# Some of Csmith's programs never end.
NATIVE_SECONDS = 0.5


def portable(folder, seed):
    """Returns a program that depends neither on the order of bytes nor on the width of `long`."""
    return re.sub(r"\b(\d[\dA-Fx]*U?)L\b", r"\1LL", generate(folder, seed, "--no-unions"))


def judge(folder, name, program, builds):
    """Returns for each build whether it is right. There are none if the program takes too long."""
    source = folder / "program.c"
    source.write_text(program)
    try:
        expected = natively(source, folder, CSMITH_HEADERS, timeout=NATIVE_SECONDS)
    except subprocess.TimeoutExpired:
        return []
    verdicts = []
    for flags in builds:
        report = run(imported(compiled(source, CSMITH_HEADERS, *flags), folder / "program.mlir"), f"--steps={10 ** 11}")
        verdicts.append((report["status"], report["stdout"]) == ("returned", expected))
        if not verdicts[-1]:
            print(f"{name} with {' '.join(flags[:2])}: {report['stdout']!r}, not {expected!r}; {account_of(report)}",
                  flush=True)
    return verdicts


def main(count=3, first=1):
    verdicts = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for seed in range(first, first + count):
            verdicts += judge(folder, f"seed {seed}", generate(folder, seed), [["-O0"], ["-O2"]])
            other = ["-O2" if seed % 2 else "-O0", *for_target(OTHER_TRIPLES[seed % len(OTHER_TRIPLES)])]
            verdicts += judge(folder, f"portable seed {seed}", portable(folder, seed), [other])
    print(f"{count} seeds: {verdicts.count(False)} of {len(verdicts)} runs are wrong")
    sys.exit(not (verdicts and all(verdicts)))


main(*map(int, sys.argv[1:]))
