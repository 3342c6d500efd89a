"""fixed_runs.py FILE [LLI-OPTION...]: applies each fix of a faulty program, and runs the result.

FILE has a `@main`, and says in comments what is right:

    // FAULT: CODE...   the errors and warnings that it has, in order
    // EXIT: N          the status of the program that was meant
    // PRINTS: TEXT     each line that it prints, if any
    // NO-FIX           no fix may be offered, since none is sure to be right

Every fix of the first diagnostic is tried, then every fix of what that leaves. Each must remove a
diagnostic and add none. Each clean result, and that of `check --fix`, must be right
before and after `opt -O2`.
"""

import platform
import re
import subprocess
import sys
from collections import Counter

from lsp import Client, apply_edits, read

TRIPLE = f"-mtriple={platform.machine()}-unknown-linux-gnu"


def output_of(*command, given):
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, text=True, check=True).stdout


def examine(client, text):
    """Returns the codes of the errors and warnings, and each fix of the first as its title and result."""
    document = client.open(text)
    faults = [d for d in document.diagnostics() if d["severity"] <= 2]
    context = {"diagnostics": [], "only": ["quickfix"]}
    actions = document.ask("textDocument/codeAction", range=faults[0]["range"], context=context) if faults else []
    document.close()
    return [d["code"] for d in faults], [(action["title"], apply_edits(text, action["edit"]["changes"][document.uri]))
                                         for action in actions if faults[0] in action["diagnostics"]]


def clean_results(client, codes, fixes):
    assert fixes, f"{codes[0]} has no fix"
    for title, fixed in fixes:
        left, further = examine(client, fixed)
        assert Counter(left) < Counter(codes), f"'{title}' leaves {left}:\n{fixed}"
        if not left:
            yield title, fixed
        else:
            yield from ((f"{title}, then {then}", text) for then, text in clean_results(client, left, further))


def main(path, *lli_options):
    text = read(path)
    [faults] = re.findall(r"^// FAULT: (.+)", text, re.M)
    with Client() as client:
        codes, fixes = examine(client, text)
        assert codes == faults.split(), f"the example has {codes}"
        if re.search(r"^// NO-FIX", text, re.M):
            assert not fixes, f"'{fixes[0][0]}' is offered"
            return
        results = {fixed: title for title, fixed in clean_results(client, codes, fixes)}
    automatic = subprocess.run(["mlir-llvm-lsp", "check", "--fix", "--werror", "-"], input=text, capture_output=True,
                               text=True)
    assert automatic.returncode in (0, 1), automatic.stderr
    if automatic.returncode == 0:
        results.setdefault(automatic.stdout, "check --fix")

    [status] = re.findall(r"^// EXIT: (\d+)", text, re.M)
    right = int(status), re.findall(r"^// PRINTS: (.*)", text, re.M)
    for fixed, title in results.items():
        ir = output_of("mlir-translate", "--mlir-to-llvmir", given=fixed)
        for level, program in ("-O0", ir), ("-O2", output_of("opt", "-S", "-O2", TRIPLE, given=ir)):
            ran = subprocess.run(["lli", level, *lli_options], input=program, stdout=subprocess.PIPE, text=True)
            got = ran.returncode, ran.stdout.splitlines()
            assert got == right, f"after '{title}', {level} gives {got}, not {right}:\n{fixed}"


main(*sys.argv[1:])
