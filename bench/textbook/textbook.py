"""Counts the textbook faults that we find in clang's output at -O0, and those that `gcc -O2 -Wall` finds.

A file under programs/ holds a preamble, then programs that each start with `//--- NAME`. A program has one fault, and
`// fault` marks the lines at which it may be said to happen. Its correct twin has the text after `twin:` in the place
of each line that has such a comment.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Iterator, NamedTuple

from imported import DEFAULT_SERVER, check

MARK = re.compile(r"// (?:fault$|(?:fault, )?twin:(.*))")
# These warnings of gcc's are about style. Any other counts, wherever it stands.
GCC_STYLE = ("-Wunused", "-Wmisleading-indentation")


class Program(NamedTuple):
    kind: str
    name: str
    is_twin: bool
    path: Path
    # These are the lines with a mark, each as FILE:LINE.
    faulty_lines: set[str]


def write_programs(folder: Path) -> Iterator[Program]:
    for file in sorted(Path(__file__).with_name("programs").iterdir()):
        preamble, *parts = re.split(r"^//--- (.*)\n", file.read_text(), flags=re.M)
        for name, body in zip(parts[::2], parts[1::2]):
            lines = [(line, MARK.search(line)) for line in (preamble + body).splitlines()]
            for is_twin in False, True:
                path = folder / f"{file.stem}.{name}{'.twin' if is_twin else ''}{file.suffix}"
                path.write_text("".join(f"{mark[1] if is_twin and mark and mark[1] is not None else line}\n"
                                        for line, mark in lines))
                marked = {f"{path.name}:{n}" for n, (_, mark) in enumerate(lines, 1) if mark}
                yield Program(file.stem, name, is_twin, path, marked)


def compile_with(compilers: tuple[str, str], program: Program, *flags: str) -> subprocess.CompletedProcess[str]:
    compiler = compilers[program.path.suffix == ".cc"]
    done = subprocess.run([compiler, *flags, program.path.name], cwd=program.path.parent, capture_output=True,
                          text=True)
    if done.returncode != 0:
        sys.exit(f"{compiler} cannot compile {program.path}:\n{done.stderr}")
    return done


def write_mlir(program: Program) -> None:
    ir = compile_with(("clang", "clang++"), program, "-O0", "-gline-tables-only", "-S", "-emit-llvm", "-o-").stdout
    subprocess.run(["mlir-translate", "--import-llvm", "--mlir-print-debuginfo", "-o", f"{program.path}.mlir"],
                   input=ir, text=True, check=True)


def gcc_warns(program: Program) -> bool:
    report = compile_with(("gcc", "g++"), program, "-O2", "-Wall", "-S", "-o-", "-fdiagnostics-format=json").stderr
    diagnostics, _ = json.JSONDecoder().raw_decode(report)
    return any(each["kind"] == "warning" and not each.get("option", "").startswith(GCC_STYLE) for each in diagnostics)


def faults_when_run(program: Program) -> bool:
    """The sanitizers see most faults, and valgrind sees the use of memory that nothing set."""
    executable = program.path.with_suffix(".out")
    for flags, runner in [("-fsanitize=address,undefined -fno-sanitize-recover=all", ""),
                          ("", "valgrind --error-exitcode=1 --leak-check=full")]:
        compile_with(("clang", "clang++"), program, "-O0", "-fno-builtin", *flags.split(), "-o", executable.name)
        status = subprocess.run([*runner.split(), executable], capture_output=True).returncode
        executable.unlink()
        if status != 0:
            return True
    return False


def confirm(programs: list[Program]) -> None:
    wrong = [program for program in programs if faults_when_run(program) == program.is_twin]
    for program in wrong:
        print(f"{program.path}: {'the twin has a fault' if program.is_twin else 'no run shows the fault'}")
    print(f"{len(programs) - len(wrong)} of {len(programs)} programs run as they are meant to")
    sys.exit(bool(wrong))


def compare(programs: list[Program], server: Path, folder: Path, lists_programs: bool) -> None:
    for program in programs:
        write_mlir(program)
    flagged: dict[str, set[str]] = defaultdict(set)
    for finding in check(server, folder):
        flagged[finding.file] |= {finding.source, *finding.note_sources}

    rows: dict[str, Counter[str]] = defaultdict(Counter)
    for program in programs:
        lines, by_gcc = flagged[f"{program.path}.mlir"], gcc_warns(program)
        if program.is_twin:
            counts = {"Our false alarms": bool(lines), "gcc's false alarms": by_gcc}
        else:
            counts = {"Programs": True, "We find": bool(lines & program.faulty_lines), "gcc finds": by_gcc}
        rows[program.kind].update(title for title in counts if counts[title])
        if lists_programs and any(counts.values()):
            print(f"{program.path.name}: {', '.join(t for t in counts if counts[t] and t != 'Programs') or 'missed'}")
    rows["Total"] = sum(rows.values(), Counter())
    titles = ["Programs", "We find", "gcc finds", "Our false alarms", "gcc's false alarms"]
    print(f"| Kind | {' | '.join(titles)} |\n|{'---|' * (len(titles) + 1)}")
    for kind, row in rows.items():
        print(f"| {kind} | {' | '.join(str(row[title]) for title in titles)} |")


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/textbook-faults", description=__doc__)
    parser.add_argument("--server", type=Path, default=DEFAULT_SERVER, help="the executable that checks")
    parser.add_argument("--list", action="store_true", help="say who finds each fault")
    parser.add_argument("--confirm", action="store_true", help="instead, run each program to see that it is as meant")
    options = parser.parse_args()
    folder = DEFAULT_SERVER.parents[1] / "textbook"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    programs = list(write_programs(folder))
    if options.confirm:
        confirm(programs)
    else:
        compare(programs, options.server, folder, options.list)


if __name__ == "__main__":
    main()
