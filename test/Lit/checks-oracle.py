# RUN: rm -rf %t && mkdir %t && cd %t && %python %s 60
# END.
"""On random checks, the real FileCheck finds the same directives, undefined variables and definitions as we do."""

import random
import re
import subprocess
import sys
from pathlib import Path

from editing import decode_tokens
from lsp import Client, index_of

BEFORE = ["// "] * 12 + ["//", "// x", "// A-", "// _", "// (", "// COM: ", "// COM-NOT: ", "// XCOM: ", "// CHECK ",
                         "// MY: ", "// CHECKS ", "// é"]
PREFIXES = ["CHECK"] * 5 + ["CHECK-A", "A", "B2"]
SUFFIXES = [""] * 4 + ["-NEXT", "-SAME", "-NOT", "-NOT", "-DAG", "-DAG", "-LABEL", "-COUNT-2", "-NOT-A"]
OPTIONS = ["", "--check-prefixes=CHECK,A", "--check-prefix CHECK --check-prefix=CHECK-A", "-check-prefixes=CHECK,B2,A",
           "--comment-prefixes=RUN,MY", "-DS1=10 -D#N1=10"]
# Each definition captures a number of its own, so the value of a use tells which definition it has read.
NUMBERS = range(10, 50)
LINE = "a" + "".join(f" %[{n}" for n in NUMBERS) * 2 + " z\n"
Path("input").write_text((LINE * 32 + "label\n") * 16 + LINE * 32)
# What an undefined use is replaced by, to let FileCheck go on. The first is a string.
GIVEN = ["-D$s=10", "-D#$n=10"]


def random_pattern(rng, suffix, numbers):
    if suffix in ("-LABEL", "-SAME"):
        return "label" if suffix == "-LABEL" else "{{q?}}"
    pieces = []
    for number in rng.sample(["N1", "N2", "$M"], rng.randint(0, 2)):
        string, value = rng.choice(["S1", "S2", "$G"]), next(numbers)
        pieces.append(rng.choice([
            f"[[{string}:{value}]]", f"%[[[{string}:[{value // 10}][{value % 10}]]]", f"[[{string}]]",
            f"%[[[{string}]]", f"[[#{number}:{value}]]", f"[[#%u, {number} : {value}]]", f"[[#{number}]]",
            f"[[#max({number}, 0xA)+0]]", "{{[[:digit:]]}}", f"{{{{([[{string}]])?}}}}"]))
    return "{{.*}}".join(["never [[@LINE+1]] [[#@LINE]]" if suffix == "-NOT" else "a", *pieces, "z"])


def random_test(rng):
    options = f"{rng.choice(OPTIONS)} --allow-unused-prefixes {rng.choice(['', '--enable-var-scope'])}".split() + GIVEN
    lines = [f"// RUN: tool %s | FileCheck %s {' '.join(options)}", "// CHECK: a{{.*}}z"]
    numbers = iter(NUMBERS[1:])
    for _ in range(15):
        suffix = rng.choice(SUFFIXES)
        name = rng.choice(BEFORE) + rng.choice(PREFIXES)
        if rng.random() < 0.1:
            lines.append(name + "-NOT{LITERAL}: [[S1]] {{")
        else:
            # FileCheck refuses a count that no colon follows.
            colon = rng.choice([": "] * 30 + [":", ":" if "COUNT" in suffix else " : "])
            lines.append(name + suffix + colon + random_pattern(rng, suffix, numbers))
    return lines, options


def run_filecheck(lines, options):
    """Returns the uses that FileCheck calls undefined, and its remarks once those are replaced."""
    lines, undefined = [line.encode() for line in lines], set()
    while True:
        Path("checks").write_bytes(b"\n".join(lines))
        done = subprocess.run(["FileCheck", "checks", "--input-file=input", "-vv", "--dump-input=never", *options],
                              capture_output=True, text=True)
        if done.returncode == 0:
            return undefined, done.stderr
        # Whatever fails after the first error may only follow from it.
        first = re.search(r"^checks:(\d+):(\d+): error: (.*)", done.stderr, re.M)
        assert first and first[3].startswith("undefined variable"), done.stderr
        row, column = int(first[1]) - 1, int(first[2]) - 1
        line = lines[row]
        undefined.add((row, len(line[:column].decode())))
        lines[row] = line[:column] + (b"$n" if first[3][-2:] in ("N1", "N2", "$M") else b"$s") + line[column + 2:]


def values_by_our_definitions(document, row, undefined):
    values = set()
    for use in re.finditer(r"(?:(?<!\()\[\[#?|max\()(S\d|N\d|\$[GM])(?:\]\]|,)", document.text.split("\n")[row]):
        found = document.ask("textDocument/definition", position={"line": row, "character": use.start(1)})
        assert not (found and (row, use.start(1)) in undefined)
        after = document.text[index_of(document.text, found[0]["range"]["end"]):] if found else "10"
        values.add("".join(re.findall(r"\d", after)[:2]))
    return values


seen = {"directives": 0, "undefined": 0, "values": 0}
with Client() as client:
    for seed in range(int(sys.argv[1])):
        lines, options = random_test(random.Random(seed))
        document = client.open("\n".join(lines), f"file:///{seed}.mlir")
        undefined, remarks = run_filecheck(lines, options)
        context = f"seed {seed}:\n{document.text}"

        said = re.findall(r"^checks:(\d+):\d+: remark: ([\w{}-]+): (.*?)(?=^checks:|\Z)", remarks, re.M | re.S)
        theirs = {(int(line) - 1, name) for line, name, _ in said}
        tokens = decode_tokens(document, document.ask("textDocument/semanticTokens/full")["data"])
        ours = {(row, token[8:-1].replace("COUNT-2", "COUNT")) for row, token in tokens if token.startswith("keyword")}
        assert ours == theirs, (ours ^ theirs, print(context))

        starts = [d["range"]["start"] for d in document.diagnostics() if d["code"] == "check-variable-undefined"]
        marked = {(start["line"], start["character"]) for start in starts}
        # What a misspelt check would have defined is not marked again.
        is_complete = "check-misspelt" not in document.codes()
        assert marked == undefined if is_complete else marked <= undefined, (marked ^ undefined, print(context))

        for line, name, notes in said:
            row = int(line) - 1
            # FileCheck shows a value after the match, when the line itself may have replaced it.
            if "LITERAL" in name or any(lines[row].count(each) > 1 for each in ("S1", "S2", "$G")):
                continue
            values = set(re.findall(r'note: with "[^@:"]*" equal to "(\d+)"', notes))
            assert values_by_our_definitions(document, row, undefined) == values, (row, values, print(context))
            seen["values"] += len(values - {"10"})
        seen["directives"] += len(theirs)
        seen["undefined"] += len(undefined) * is_complete
        document.close()
print(seen)
assert min(seen.values()) >= 5, seen
