# RUN: %python %s
"""Each way in which a run can end badly has its message and its notes, each on the right op."""

import re
import sys

from running import INPUTS, account_of, run

CASE = re.compile(r"^// (\w+): (\w+)(?: ([\w-]+))?(.*)\nllvm\.func (?:@\1\b)", re.M)
SAID = re.compile(r"// <(\w+)> (.*?)(?= // <|$)")
USUAL_NOTES = re.compile("is called here|that memory was made here")

file = INPUTS / "faults.mlir"
text = file.read_text()
wrong = 0
for name, status, code, flags in CASE.findall(text):
    report = run(file, f"--function={name}", *flags.split())
    expected = [(line, words) for line, row in enumerate(text.splitlines(), 1)
                for case, words in SAID.findall(row) if case == name]
    unexpected = []
    for part in (part for each in report["diagnostics"] for part in [each, *each["notes"]]):
        match = [each for each in expected if each[0] == part["range"]["start"]["line"] and each[1] in part["message"]]
        if match:
            expected.remove(match[0])
        elif not USUAL_NOTES.search(part["message"]):
            unexpected.append(part)
    codes = [each["code"] for each in report["diagnostics"]]
    if (report["status"], codes) != (status, [code] if code else []) or expected or unexpected:
        print(name, codes, account_of(report))
        wrong += 1
assert len(CASE.findall(text)) == len(re.findall(r"^// \w+: ", text, re.M)) > 0
sys.exit(wrong > 0)
