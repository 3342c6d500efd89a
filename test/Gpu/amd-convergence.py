# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""In random branches, loops and calls, a ballot sees the lanes that a machine with a mask of lanes has active.

For a longer run: amd-convergence.py COUNT
"""

import random
import sys
from pathlib import Path

from amd_kernels import require_words
from running import compiled, imported

THREADS, WAVE = 96, 64
HEAD = """
#define TID __builtin_amdgcn_workitem_id_x()
static void vote(unsigned *seen) {
  unsigned long long active = __builtin_amdgcn_ballot_w64(1);
  *seen = *seen * 31 + (unsigned)active + 7 * (unsigned)(active >> 32);
}
"""


def random_test(rng):
    return rng.randrange(1, 9), rng.randrange(2, 6)


def random_block(rng, depth, is_in_loop, functions):
    block = []
    for _ in range(rng.randrange(1, 4)):
        kind = rng.choice(["vote", "vote", "leave"] + ["if", "loop", "call"] * (depth > 0))
        if kind == "leave":
            kind = rng.choice(["return"] + ["break", "continue"] * 2 * is_in_loop)
        inner = [random_block(rng, depth - 1, kind == "loop" or (kind == "if" and is_in_loop), functions)
                 for _ in range({"if": 2, "loop": 1, "call": 1}.get(kind, 0))]
        if kind == "call":
            functions.append(inner[0])
        block.append((kind, random_test(rng), inner, len(functions) - 1))
    return block + [("vote", None, [], None)]


def source_of(block):
    lines = []
    for kind, test, inner, function in block:
        number = test and f"(TID * {test[0]} / 4 + round) % {test[1]}"
        bodies = [] if kind == "call" else list(map(source_of, inner))
        lines.append("vote(seen);" if kind == "vote" else
                     f"f{function}(seen, round);" if kind == "call" else
                     f"if ({number}) {{ {bodies[0]} }} else {{ {bodies[1]} }}" if kind == "if" else
                     f"for (unsigned end = {number}, round = 0; round++ < end;) {{ {bodies[0]} }}" if kind == "loop"
                     else f"if ({number} == 0) {kind};")
    return "\n".join(lines)


def execute(block, active, round, seen, left):
    """Returns the threads that come to the end. `left` gets the others, by how they have left."""
    for kind, test, inner, _ in block:
        number = {tid: (tid * test[0] // 4 + round) % test[1] for tid in active} if test else {}
        zero = {tid for tid in number if not number[tid]}
        if kind == "vote":
            mask = sum(1 << tid % WAVE for tid in active)
            for tid in active:
                seen[tid] = (seen[tid] * 31 + mask + 7 * (mask >> 32)) % 2**32
        elif kind == "call":
            execute(inner[0], active, round, seen, {})
        elif kind == "if":
            active = execute(inner[0], active - zero, round, seen, left) | execute(inner[1], zero, round, seen, left)
        elif kind == "loop":
            own = {}
            for count in range(1, test[1]):
                gone = own.get("break", set()) | own.get("return", set())
                execute(inner[0], {tid for tid in active - gone if count <= number[tid]}, count, seen, own)
            left.setdefault("return", set()).update(own.get("return", set()))
            active = active - own.get("return", set())
        else:
            left.setdefault(kind, set()).update(zero)
            active = active - zero
    return active


rng = random.Random(2)
functions, programs, wanted = [], [], []
for _ in range(int(sys.argv[1]) if sys.argv[1:] else 40):
    functions.append(random_block(rng, 3, False, functions))
    programs.append(len(functions) - 1)
    seen = [1] * THREADS
    for first in range(0, THREADS, WAVE):
        execute(functions[-1], set(range(first, min(first + WAVE, THREADS))), 0, seen, {})
    wanted += seen

Path("kernel.c").write_text(
    HEAD + "".join(f"static void f{n}(unsigned *seen, unsigned round) {{\n{source_of(block)}\n}}\n"
                   for n, block in enumerate(functions))
    + "__attribute__((amdgpu_kernel)) void kernel(unsigned *out, unsigned *in) {\nunsigned seen;\n"
    + "".join(f"seen = 1; f{n}(&seen, 0); out[{row * THREADS} + TID] = seen;\n" for row, n in enumerate(programs))
    + "}")
ir = compiled(Path("kernel.c"), "--target=amdgcn-amd-amdhsa", "-mcpu=gfx942", "-nogpulib")
require_words(imported(ir, Path("kernel.mlir")).read_text(), THREADS, [0], wanted, [f"f{n}" for n in programs])
