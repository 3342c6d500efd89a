#!/usr/bin/env python3
"""Measures how many false `readonly` and `nocapture` promises get a warning.

Gives each attribute to every pointer argument of a module that lacks it, and
counts the arguments that are then flagged. docs/recall.md has the method.
"""

import argparse
import bisect
import re
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

SYMBOL = r'@"?((?<=")[^"]*|[\w.$-]+)"?'
DEFINITION = re.compile(rf"\s*llvm\.func [^@]*{SYMBOL}\(.*\{{$")
POINTER = re.compile(r"%arg(\d+): !llvm\.ptr(?:<\d+>)?(?: \{([^{}]*)\})?")
CALL = re.compile(rf"llvm\.(?:call|invoke) [^@%]*(?:{SYMBOL}|%)|llvm\.inline_asm")

# A function's name, and the number of one of its arguments.
Argument = tuple[str, int]


@dataclass
class Promise:
    name: str
    code: str
    implied_by: set[str]
    excludes: set[str]
    # Whether an argument of LLVM IR, with its attributes, is proved harmless.
    is_kept: Callable[[str], bool]


PROMISES = [
    Promise(
        "llvm.readonly", "readonly-written", {"llvm.readnone"}, {"llvm.writeonly"},
        lambda argument: bool(re.search(r"\bread(only|none)\b", argument)),
    ),
    # To compare an address is to capture it, for LLVM, but leaks nothing.
    Promise(
        "llvm.nocapture", "nocapture-escapes", set(), set(),
        lambda argument: "captures(" in argument and "provenance" not in argument,
    ),
]


def run(*command: str | Path, text: str) -> str:
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stderr or done.stdout}")
    return done.stdout


def definitions(lines: list[str]) -> dict[int, str]:
    """The name of each function that has a body, by the index of its first line."""
    return {n: found[1] for n, line in enumerate(lines) if (found := DEFINITION.match(line))}


def closed_functions(lines: list[str]) -> set[str]:
    """Those that reach no external function, indirect call or inline asm."""
    starts = definitions(lines)
    callees: dict[str, set[str | None]] = {}
    for begin, end in zip(starts, [*list(starts)[1:], len(lines)]):
        callees[starts[begin]] = {call[1] for line in lines[begin:end] for call in CALL.finditer(line)}
    closed = set(callees)
    while leaky := {name for name in closed if not callees[name] <= closed}:
        closed -= leaky
    return closed


def inferred_arguments(text: str, tools: Path) -> dict[Argument, str]:
    """Each argument in LLVM IR, after LLVM has inferred attributes for `_odr` functions too."""
    ir = run(tools / "mlir-translate", "--mlir-to-llvmir", text=text)
    ir = re.sub(r"^define (linkonce_odr|weak_odr|available_externally) ", "define ", ir, flags=re.M)
    ir = run(tools / "opt", "-S", "-passes=function-attrs", text=ir)
    return {
        (name, int(number)): argument
        for name, arguments in re.findall(rf"^define [^@]*{SYMBOL}\((.*)", ir, flags=re.M)
        for argument, number in re.findall(r"(.*?) %(\d+)[,)]", arguments)
    }


def add_promise(lines: list[str], promise: Promise) -> tuple[str, set[Argument]]:
    """The module with the promise on every pointer argument, and those that lacked it."""
    changed = list(lines)
    added: set[Argument] = set()
    for n, name in definitions(lines).items():
        for found in reversed(list(POINTER.finditer(lines[n]))):
            attributes = found[2].split(", ") if found[2] else []
            if {promise.name, *promise.implied_by} & set(attributes):
                continue
            added.add((name, int(found[1])))
            kept = [each for each in attributes if each not in promise.excludes]
            argument = f"{found[0].partition(' {')[0]} {{{', '.join([*kept, promise.name])}}}"
            changed[n] = changed[n][:found.start()] + argument + changed[n][found.end():]
    return "\n".join(changed), added


def flagged_arguments(text: str, promise: Promise, server: Path) -> set[Argument]:
    starts = definitions(text.split("\n"))
    firsts = list(starts)
    warning = rf"^[^\s:]+:(\d+):\d+: warning: .*?%arg(\d+).*\[{promise.code}\]$"
    return {
        (starts[firsts[bisect.bisect(firsts, int(line) - 1) - 1]], int(number))
        for line, number in re.findall(warning, run(server, "check", "-", text=text), flags=re.M)
    }


def share(flagged: set[Argument], arguments: set[Argument]) -> str:
    count = len(flagged & arguments)
    return f"{count} of {len(arguments)}" + (f" ({count / len(arguments):.1%})" if arguments else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("module", type=Path, help="optimised.mlir, from bench/workloads")
    parser.add_argument("--server", type=Path, default=Path(__file__).parents[1] / "build/bin/mlir-llvm-lsp")
    parser.add_argument("--list", action="store_true", help="name the arguments on which we and LLVM differ")
    options = parser.parse_args()
    try:
        text = options.module.read_text()
    except OSError as error:
        parser.error(f"cannot read {options.module}: {error.strerror}")

    lines = text.split("\n")
    closed = closed_functions(lines)
    inferred = inferred_arguments(text, Path(run("llvm-config-22", "--bindir", text="").strip()))
    for promise in PROMISES:
        changed, added = add_promise(lines, promise)
        flagged = flagged_arguments(changed, promise, options.server)
        in_closed = {argument for argument in added if argument[0] in closed}
        harmless = {argument for argument in added if promise.is_kept(inferred[argument])}
        print(f"{promise.name}: arguments flagged")
        print(f"  all                                        {share(flagged, added)}")
        print(f"  in functions that call nothing external    {share(flagged, in_closed)}")
        print(f"    of those, not proved harmless by LLVM    {share(flagged, in_closed - harmless)}")
        print(f"  proved harmless by LLVM, in any function   {share(flagged, harmless)}")
        if options.list:
            for label, arguments in ("missed", in_closed - harmless - flagged), ("harmless", flagged & harmless):
                for name, number in sorted(arguments):
                    print(f"  {label}: @{name} %arg{number}")


if __name__ == "__main__":
    main()
