"""Compiles real programs from Debian's source packages to MLIR, checks them, and shows what changed."""

import argparse
import json
import shlex
import subprocess
import sys
from collections import Counter
from fnmatch import fnmatch
from pathlib import Path

from imported import DEFAULT_SERVER, Finding, check
from compiling import RECORD, compile_build
from debian import Debian
from programs import PROGRAMS

BUILDS = {f"{program.name}-{build}": (program, build) for program in PROGRAMS for build in program.builds.split()}


def compile_all(names: list[str], folder: Path) -> None:
    debian = Debian(folder / ".packages")
    for name in names:
        try:
            if compile_build(*BUILDS[name], debian, folder / name):
                print(f"compiled {name}", file=sys.stderr)
        except subprocess.CalledProcessError as error:
            sys.exit(f"cannot compile {name}: {shlex.join(map(str, error.cmd))}\n{error.stderr.decode()}")


def only_in(these: list[Finding], others: list[Finding]) -> list[Finding]:
    """Findings are compared by their code and their place in the source, which outlast a new wording or compiler."""
    unmatched = Counter((each.code, each.source) for each in others)
    result = []
    for each in these:
        unmatched[each.code, each.source] -= 1
        if unmatched[each.code, each.source] < 0:
            result.append(each)
    return result


def print_findings(mark: str, findings: list[Finding]) -> None:
    for each in findings:
        source = f" from {each.source}" if each.source else ""
        print(f"{mark} {each.file}:{each.line}{source}: {each.severity}: {each.message} [{each.code}]", flush=True)


def print_summary(builds: list[Path], findings: list[Finding]) -> None:
    records = [json.loads((build / RECORD).read_text()) for build in builds]
    lines = {file: count for record in records for file, count in record["lines"].items()}
    triples = {record["triple"] for record in records}
    print(f"\n{len(builds)} builds for {len(triples)} triples, from {sum(lines.values()):,} distinct lines of source")
    print("\n| Code | Findings | Places in the source |\n|---|---|---|")
    for code, count in Counter(each.code for each in findings).most_common():
        print(f"| `{code}` | {count} | {len({each.source or each.line for each in findings if each.code == code})} |")


def check_all(builds: list[Path], server: Path, baseline: Path, lists_unchanged: bool) -> None:
    last = json.loads(baseline.read_text()) if baseline.exists() else {}
    findings, came, went = [], 0, 0
    for build in builds:
        before, now = [Finding(*each) for each in last.get(build.name, [])], check(server, build)
        new, gone = only_in(now, before), only_in(before, now)
        print_findings("-", gone)
        print_findings("+", new)
        print_findings(" ", [each for each in now if lists_unchanged and each not in new])
        last[build.name] = now
        findings += now
        came, went = came + len(new), went + len(gone)
    baseline.write_text(json.dumps(last, indent=1))
    print_summary(builds, findings)
    print(f"\n{len(findings)} findings: {came} came and {went} went since the last run")


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/real-programs", description=__doc__)
    parser.add_argument("step", choices=["compile", "check"], nargs="?", help="take only this step")
    parser.add_argument("--only", metavar="GLOB", default="*", help="the builds, named as in lua-mips_musl-O0")
    parser.add_argument("--folder", type=Path, default=DEFAULT_SERVER.parents[1] / "real", help="for sources and MLIR")
    parser.add_argument("--server", type=Path, default=DEFAULT_SERVER, help="the executable that checks")
    parser.add_argument("--baseline", type=Path, metavar="FILE",
                        help="the last run's findings, which are then replaced (default: findings.json in the folder)")
    parser.add_argument("--list", action="store_true", help="also show the findings that have not changed")
    options = parser.parse_args()
    folder = options.folder.resolve()
    names = [name for name in BUILDS if fnmatch(name, options.only)]
    if not names:
        parser.error(f"no build matches {options.only}; they are {', '.join(BUILDS)}")

    if options.step != "check":
        compile_all(names, folder)
    if options.step != "compile":
        builds = [folder / name for name in names if (folder / name).exists()]
        if not builds:
            parser.error(f"nothing is compiled in {folder} yet")
        if missing := [name for name in names if folder / name not in builds]:
            print(f"left out, since they are not compiled: {', '.join(missing)}", file=sys.stderr)
        check_all(builds, options.server, options.baseline or folder / "findings.json", options.list)


if __name__ == "__main__":
    main()
