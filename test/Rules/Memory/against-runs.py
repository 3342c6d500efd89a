# RUN: %python %s %t
"""The model of memory warns about a random function if, and only if, a native run of it faults."""

import json
import random
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

base, count = sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 500

HEAD = """void *malloc(__SIZE_TYPE__); void free(void *); void *memset(void *, int, __SIZE_TYPE__);
int puts(const char *);
#ifdef RUN
#define FAIL(code) { puts(code); return; }
#define TOUCH(at) if (freed) FAIL("use-after-free") if ((at) < 0 || (at) >= LENGTH) FAIL("access-out-of-bounds")
#define FREE(a) { if (freed) FAIL("invalid-free") freed = 1; }
#define DIVISOR(y) if ((y) == 0) FAIL("division-by-zero")
#define AMOUNT(y) if ((y) < 0 || (y) > 31) FAIL("shift-too-wide")
#define END puts("none");
#else
#define TOUCH(at)
#define FREE(a) free(a);
#define DIVISOR(y)
#define AMOUNT(y)
#define END
#endif
"""


def statement(draw, depth):
    one, other = draw.sample(["x", "y", "s.wide", "s.narrow", "*p", "t[1]"], 2)
    number = draw.randint(-3, 9)
    if depth and draw.random() < 0.3:
        test = f"{one} {draw.choice(['<', '==', '>=', '!='])} {draw.choice([other, number])}"
        return f"if ({test}) {{ {statement(draw, depth - 1)} }} else {{ {statement(draw, depth - 1)} }}"
    return draw.choice([
        f"{one} = {other} {draw.choice('+-*&|^')} {number};", f"{one} = {other};",
        f"{one} = {other} > {number} ? 2 : 1;",
        "memset(t, 0, sizeof t);", "copy = s; s.wide = 1; s = copy;",
        f"{{ DIVISOR({other}) {one} = 12 {draw.choice('/%')} {other}; }}",
        f"{{ AMOUNT({other} * 16) {one} = (1u << {other} * 16) % 7; }}",
        f"switch ({one}) {{ case 0: y = 3; break; case 1: x = 2; default: s.narrow = {number}; }}"])


def loop(draw, length):
    kind, step = draw.choice(["int", "long", "short"]), draw.choice([1, 1, 2, 3, -1, -2])
    first = draw.randint(0, 2) if step > 0 else length - draw.randint(0, 2)
    limit = first + step * draw.randint(0, length // abs(step) + 1)
    test = f"i {draw.choice(['<', '<=', '!='] if step > 0 else ['>', '>=', '!='])} {limit}"
    index = draw.choice(["i", "i", "i + 1", "i - 1", "i + x", f"{length} - 1 - i"])
    body = f"{{ TOUCH({index}) a[{index}] = 1; }}"
    return draw.choice([
        f"for ({kind} i = {first}; {test}; i += {step}) {body}",
        f"{kind} i = {first}; do {{ {body} i += {step}; }} while ({test.replace('!=', '<' if step > 0 else '>')});",
        f"for (int j = 0; j < 2; j++) for ({kind} i = {first}; {test}; i += {step}) {{ TOUCH(i + j) a[i + j] = 1; }}",
        f"for (int *q = a; q {draw.choice(['<', '<='])} a + {length}; q++) {{ TOUCH(q - a) *q = 1; }}",
        "{ TOUCH(y) a[y] = 1; }", ""])


def function(draw, number):
    length, is_on_heap = draw.randint(2, 9), draw.random() < 0.4
    lines = ["#undef LENGTH", f"#define LENGTH {length}", f"void f{number}(void) {{",
             f"int freed = 0, x = {draw.randint(0, 2)}, y = {draw.randint(1, 4)}, *p = &y, t[2]; t[0] = t[1] = 1;",
             "struct { signed char narrow; int wide; } s, copy; s.narrow = 1; s.wide = 2;",
             f"int *a = malloc({length} * sizeof *a);" if is_on_heap else f"int a[{length}];"]
    for _ in range(draw.randint(0, 4)):
        lines += [draw.choice(["", "", "p = &x;", "p = &s.wide;"]), statement(draw, 2)]
    frees = [f"if (x {draw.choice(['<', '>'])} y) FREE(a)" if is_on_heap and draw.random() < 0.8 else "" for _ in "12"]
    return "\n".join([*lines, frees[0], loop(draw, length), frees[1], "END }"])


def output(*command, given=None):
    return subprocess.run(command, input=given, capture_output=True, text=True).stdout


source = Path(base + ".c")
source.write_text(HEAD + "\n".join(function(random.Random(n), n) for n in range(count)) +
                  f"\n#ifdef RUN\nint main(void) {{ {' '.join(f'f{n}();' for n in range(count))} }}\n#endif\n")
CLANG = ["clang", "-O0", "-w", "-fwrapv", "-S", "-emit-llvm", "-o-", source]
truth = output("lli", "-O0", given=output(*CLANG, "-DRUN")).split()
text = output("mlir-translate", "--import-llvm", given=output(*CLANG))
starts = [(text.count("\n", 0, match.start()), int(match[1])) for match in re.finditer(r"llvm.func @f(\d+)", text)]
found = [set() for _ in range(count)]
for each in json.loads(output("mlir-llvm-lsp", "check", "--format=json", "-", given=text))["diagnostics"]:
    found[max(start for start in starts if start[0] < each["range"]["start"]["line"])[1]].add(each["code"])

wrong = [(n, ran, codes) for n, (ran, codes) in enumerate(zip(truth, found, strict=True))
         if (ran not in codes if ran != "none" else codes)]
assert not wrong, f"in {source}: {wrong}"
seen = Counter(truth)
assert len(seen) == 6 and min(seen.values()) >= 3, seen
