# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""Random kernels race exactly when a graph of all their accesses has two that conflict and no path between them.

For a longer run: races.py COUNT
"""

import itertools
import random
import sys

from launch import report
from words import read_words

THREADS, WARP, WORDS = 64, 32, 64
HEAD = """
llvm.mlir.global internal @tile() {addr_space = 3 : i32} : !llvm.array<64 x i32>
llvm.func @kernel(%out: !llvm.ptr<1>) attributes {nvvm.kernel} {
  %tid = nvvm.read.ptx.sreg.tid.x : i32
  %tile = llvm.mlir.addressof @tile : !llvm.ptr<3>
  %all = llvm.mlir.constant(-1 : i32) : i32
  %sum = llvm.mlir.constant(0 : i32) : i32
"""


def random_steps(rng):
    """Each access goes to the word `tid ^ flip`. The first sets all of them."""
    steps = [("write", 0)]
    for _ in range(rng.randrange(2, 6)):
        steps += rng.choice([[], [("warp", 0)], [("block", 0)], [("block", 0)]])
        steps.append((rng.choice(["read", "write", "dropped"]), rng.choice([0, 0, 1, 5, 32, 63])))
    return steps


def text_of(steps):
    lines, total = [], "%sum"
    for n, (kind, flip) in enumerate(steps):
        if kind in ("warp", "block"):
            lines.append("nvvm.bar.warp.sync %all : i32" if kind == "warp" else "nvvm.barrier0")
            continue
        lines += [f"%flip{n} = llvm.mlir.constant({flip} : i32) : i32", f"%word{n} = llvm.xor %tid, %flip{n} : i32",
                  f"%at{n} = llvm.getelementptr %tile[%word{n}] : (!llvm.ptr<3>, i32) -> !llvm.ptr<3>, i32"]
        if kind == "write":
            lines += [f"%base{n} = llvm.mlir.constant({100 * n} : i32) : i32", f"%v{n} = llvm.add %base{n}, %tid : i32",
                      f"llvm.store %v{n}, %at{n} : i32, !llvm.ptr<3>"]
        else:
            lines.append(f"%v{n} = llvm.load %at{n} : !llvm.ptr<3> -> i32")
        if kind == "read":
            lines.append(f"%sum{n} = llvm.add {total}, %v{n} : i32")
            total = f"%sum{n}"
    lines += ["%to = llvm.getelementptr %out[%tid] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, i32",
              f"llvm.store {total}, %to : i32, !llvm.ptr<1>", "llvm.return", "}"]
    return HEAD + "\n".join(lines)


def has_race(steps):
    for (early, (kind, flip)), (late, (other_kind, other_flip)) in itertools.combinations(enumerate(steps), 2):
        if {kind, other_kind} not in ({"write"}, {"read", "write"}):
            continue
        between = {each for each, _ in steps[early:late]}
        for word in range(WORDS):
            one, other = word ^ flip, word ^ other_flip
            if one != other and "block" not in between and not ("warp" in between and one // WARP == other // WARP):
                return True
    return False


def sums_of(steps):
    words, sums = [0] * WORDS, [0] * THREADS
    for n, (kind, flip) in enumerate(steps):
        for thread in range(THREADS):
            if kind == "write":
                words[thread ^ flip] = 100 * n + thread
            elif kind == "read":
                sums[thread] += words[thread ^ flip]
    return sums


verdicts = []
for seed in range(int(sys.argv[1]) if sys.argv[1:] else 80):
    steps = random_steps(random.Random(seed))
    found = report(text_of(steps), f"--block={THREADS}", f"--arg=i32[{THREADS}]=unset", "--save=out")
    verdicts.append(has_race(steps))
    assert [each["code"] for each in found["diagnostics"]] == ["data-race"] * verdicts[-1], (seed, steps, found)
    if not verdicts[-1]:
        assert read_words("out/arg0.npy", THREADS) == sums_of(steps), (seed, steps)
assert 0.2 < sum(verdicts) / len(verdicts) < 0.8
