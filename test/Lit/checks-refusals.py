# RUN: rm -rf %t && mkdir %t && cd %t && %python %s 400
# END.
"""On random patterns, we call a check refused only if the real FileCheck refuses it, and we miss few."""

import random
import re
import subprocess
import sys
from pathlib import Path

from lsp import Client

VALID = ["a", " ", "\t", "%", "é", "{{.*}}", "{{[[:alpha:]]+}}", "{{a|b}}", "[[X:.*]]", "[[X:]]", "[[$G:[a-z]{2}]]",
         "[[X]]", "[[[X]]]", "[[[[X]]", "[[#]]", "[[#N:]]", "[[#%.8X, H :]]", "[[# == max(M, 0x1) - 2]]",
         "[[@LINE-1]]", "[[# @LINE + 1]]"]
SCRAPS = ["[[", "]]", "{{", "}}", "[", "]", "{", "}", "\\", "(", ")", "*", ":", ",", " ", "#", "1", "X", "$", "@", "."]
SUFFIXES = [""] * 4 + ["-NEXT", "-SAME", "-NOT", "-DAG", "-LABEL", "-LABEL", "-EMPTY", "-COUNT-2", "{LITERAL}"]
FIRST = ["// CHECK: a"] * 6 + ["// CHECK-LABEL: a", "// CHECK-DAG: a", "// CHECK-NOT: a", ""]
OPTIONS = [[]] * 3 + [["--strict-whitespace", "--match-full-lines"]]


def random_pattern(rng):
    pattern = "".join(rng.sample(VALID, rng.randint(0, 3)))
    for _ in range(rng.choice([0, 0, 1, 1, 2])):
        place = rng.randint(0, len(pattern))
        pattern = pattern[:place] + rng.choice(SCRAPS + [""] * 5) + pattern[place + rng.randint(0, 1):]
    return pattern


seen = {"accepted": 0, "found": 0, "missed": 0}
with Client() as client:
    for seed in range(int(sys.argv[1])):
        rng = random.Random(seed)
        options = rng.choice(OPTIONS)
        text = (f"// RUN: tool %s | FileCheck %s {' '.join(options)}\n{rng.choice(FIRST)}\n"
                f"// CHECK{rng.choice(SUFFIXES)}:{random_pattern(rng)}\n")
        Path("checks").write_text(text)
        # FileCheck reads the checks before it finds that the input is missing.
        said = subprocess.run(["FileCheck", "checks", "--input-file=missing", *options], capture_output=True).stderr
        error = re.search(rb"^checks:3:\d+: error: (.*)", said, re.M)
        assert error or b"Could not open input file" in said, (text, said)

        document = client.open(text, f"file:///{seed}.mlir")
        ours = [each for each in document.diagnostics() if each["code"] == "check-misspelt"]
        document.close()
        assert [each["range"]["start"]["line"] for each in ours] in ([[], [2]] if error else [[]]), (text, ours)
        if error and not ours:
            # Only the grammar of numbers, and a name that a number and a string share, are left to FileCheck.
            assert re.search(r"\[\[[#@]", text), (text, said)
        seen["found" if ours else "missed" if error else "accepted"] += 1
print(seen)
assert seen["accepted"] > 50 and seen["found"] > 5 * seen["missed"], seen
