# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""The ops of a wave move values as the ISA manuals say, whichever lanes are active."""

import functools
import operator
import random

from amd_kernels import kernel, require_words, word_at
from launch import faults

rng = random.Random(1)


def in_groups(lanes, size, change):
    return [lane for first in range(0, len(lanes), size) for lane in change(lanes[first:first + size])]


def dpp_sources(width):
    """Maps each control to the lane that each lane reads."""
    lanes = list(range(width))
    table = {control: in_groups(lanes, 4, lambda quad: [quad[control >> shift & 3] for shift in (0, 2, 4, 6)])
             for control in rng.sample(range(256), 12)}
    for n in range(1, 16):
        table[0x100 + n] = in_groups(lanes, 16, lambda row: row[n:] + [None] * n)
        table[0x110 + n] = in_groups(lanes, 16, lambda row: [None] * n + row[:-n])
        table[0x120 + n] = in_groups(lanes, 16, lambda row: row[-n:] + row[:-n])
        table[0x150 + n] = in_groups(lanes, 16, lambda row: [row[n]] * 16)
    table[0x140] = in_groups(lanes, 16, reversed)
    table[0x141] = in_groups(lanes, 8, reversed)
    if width == 32:
        return table | {0x160 + n: in_groups(lanes, 16, lambda row: [row[i ^ n] for i in range(16)]) for n in range(16)}
    return table | {0x130: lanes[1:] + [None], 0x134: lanes[1:] + lanes[:1], 0x138: [None] + lanes[:-1],
                    0x13C: lanes[-1:] + lanes[:-1], 0x142: [None] * 16 + [15] * 16 + [31] * 16 + [47] * 16,
                    0x143: [None] * 32 + [31] * 32}


def dpp(control, sources):
    rows, banks = rng.choice([(15, 15), (rng.randrange(16), rng.randrange(16))])
    zeroes = rng.randrange(2)

    def model(lane, a, b):
        if not rows & 1 << lane // 16 or not banks & 1 << lane % 16 // 4:
            return a[lane]
        return b.get(sources[lane], 0 if zeroes else a[lane])
    return f"i32 @.update.dpp.i32(i32 A, i32 B, i32 {control}, i32 {rows}, i32 {banks}, i1 {zeroes})", model


def swizzles():
    """The patterns are those of the assembler's `swizzle` macro."""
    lanes = list(range(64))
    yield 0x801B, in_groups(lanes, 4, reversed)
    yield 0x80A0, in_groups(lanes, 4, lambda quad: [quad[0], quad[0], quad[2], quad[2]])
    for size in 2, 4, 8, 16, 32:
        yield 0x1F | size - 1 << 10, in_groups(lanes, size, reversed)
        yield 0x1F | size // 2 << 10, in_groups(lanes, size, lambda group: group[size // 2:] + group[:size // 2])
        yield 32 - size | size - 1 << 5, in_groups(lanes, size, lambda group: group[-1:] * size)
    yield 0xC000 | 3 << 5, in_groups(lanes, 32, lambda half: half[3:] + half[:3])
    yield 0xC400 | 5 << 5, in_groups(lanes, 32, lambda half: half[-5:] + half[:-5])
    yield 0xE000, in_groups(lanes, 32, lambda half: [half[int(f"{i:05b}"[::-1], 2)] for i in range(32)])


def permlane(name, across):
    picks = [rng.randrange(16) for _ in range(16)]
    low, high = (sum(pick << 4 * i for i, pick in enumerate(half)) for half in (picks[:8], picks[8:]))
    zeroes = rng.randrange(2)
    return (f"i32 @.{name}.i32(i32 A, i32 B, i32 {low}, i32 {high}, i1 0, i1 {zeroes})",
            lambda lane, a, b: b.get((lane // 16 + across) % 2 * 16 + picks[lane % 16], 0 if zeroes else a[lane]))


def cases(width):
    """A model takes a lane, and the two operands of each active lane. It gives None for what is undefined."""
    for control, sources in dpp_sources(width).items():
        yield dpp(control, sources)
    for pattern, sources in swizzles():
        yield f"i32 @.ds.swizzle(i32 A, i32 {pattern})", lambda lane, a, b: a.get(sources[lane], 0)
    for _ in range(4):
        chosen = rng.randrange(width)
        yield "i32 @.ds.bpermute(i32 A, i32 B)", lambda lane, a, b: b.get(a[lane] // 4 % width, 0)
        yield "i32 @.ds.permute(i32 A, i32 B)", lambda lane, a, b: {a[i] // 4 % width: b[i] for i in a}.get(lane, 0)
        yield "i32 @.readfirstlane.i32(i32 A)", lambda lane, a, b: a[min(a)]
        yield f"i32 @.readlane.i32(i32 A, i32 {chosen})", lambda lane, a, b: a.get(chosen)
        yield (f"i32 @.writelane.i32(i32 7, i32 {chosen}, i32 A)", lambda lane, a, b: 7 if lane == chosen else a[lane])
        yield ("i32 @.mbcnt.lo(i32 A, i32 B)",
               lambda lane, a, b: b[lane] + sum(a[lane] >> i & 1 for i in range(min(lane, 32))))
        yield ("i32 @.mbcnt.hi(i32 A, i32 B)",
               lambda lane, a, b: b[lane] + sum(a[lane] >> i & 1 for i in range(lane - 32)))
        yield "i32 @.wave.reduce.add.i32(i32 A, i32 0)", lambda lane, a, b: sum(a.values())
        yield "i32 @.wave.reduce.umin.i32(i32 A, i32 0)", lambda lane, a, b: min(a.values())
        yield "i32 @.wave.reduce.xor.i32(i32 A, i32 0)", lambda lane, a, b: functools.reduce(operator.xor, a.values())
        if width == 32:
            picks = [rng.randrange(8) for _ in range(8)]
            yield permlane("permlane16", 0)
            yield permlane("permlanex16", 1)
            yield (f"i32 @.mov.dpp8.i32(i32 A, i32 {sum(pick << 3 * i for i, pick in enumerate(picks))})",
                   lambda lane, a, b: a.get(lane - lane % 8 + picks[lane % 8], 0))
            continue
        yield "i32 @.permlane64.i32(i32 A)", lambda lane, a, b: a.get((lane + 32) % 64)
        for size in 16, 32:
            call = f"{{i32, i32}} @.permlane{size}.swap(i32 A, i32 B, i1 0, i1 0)"
            yield call + "#0", lambda lane, a, b: b.get(lane - size) if lane // size % 2 else a[lane]
            yield call + "#1", lambda lane, a, b: b[lane] if lane // size % 2 else a.get(lane + size)


def only_for(mask, name, lines):
    return [f"%{name}.bits = lshr i64 {mask}, %lane", f"%{name}.bit = trunc i64 %{name}.bits to i1",
            f"br i1 %{name}.bit, label %{name}, label %{name}.end", f"{name}:", *lines, f"br label %{name}.end",
            f"{name}.end:"]


for chip, width in ("gfx942", 64), ("gfx1100", 32):
    given = [rng.getrandbits(32) for _ in range(2 * width)]
    lines = ["%lane = zext i32 %tid to i64", *word_at("at.a", "in", 0), *word_at("at.b", "in", width),
             "%a = load i32, ptr addrspace(1) %at.a", "%b = load i32, ptr addrspace(1) %at.b"]
    wanted, titles = [], []
    for n, (call, model) in enumerate(cases(width)):
        active = [lane for lane in range(width) if n % 3 == 0 or rng.random() < 0.7]
        a, b = ({lane: given[first + lane] for lane in active} for first in (0, width))
        row = {lane: value for lane in active if (value := model(lane, a, b)) is not None}
        call, _, field = call.replace("A", "%a").replace("B", "%b").partition("#")
        work = ([f"%pair{n} = call {call}", f"%v{n} = extractvalue {{i32, i32}} %pair{n}, {field}"] if field
                else [f"%v{n} = call {call}"])
        store = [*word_at(f"to{n}", "out", n * width), f"store i32 %v{n}, ptr addrspace(1) %to{n}"]
        lines += only_for(sum(1 << lane for lane in active), f"active{n}",
                          work + only_for(sum(1 << lane for lane in row), f"defined{n}", store))
        wanted += [row.get(lane, 0) for lane in range(width)]
        titles.append(f"{chip}: {call} {field}")
    require_words(kernel(lines, chip), width, given, wanted, titles)

for value, code in [("call i32 @.readlane.i32(i32 %tid, i32 40)", "uninitialised-read"),
                    ("call i32 @.readlane.i32(i32 %tid, i32 %tid)", "uninitialised-read"),
                    ("call i32 @.mov.dpp.i32(i32 %tid, i32 273, i32 15, i32 15, i1 0)", "uninitialised-read"),
                    ("call i32 @.mov.dpp.i32(i32 %tid, i32 273, i32 15, i32 15, i1 1)", None),
                    ("call i32 @.mov.dpp.i32(i32 %tid, i32 256, i32 15, i32 15, i1 1)", "run-unsupported"),
                    ("call i32 @.ds.bpermute(i32 0, i32 %spoilt)", None),
                    ("call i32 @.ds.bpermute(i32 20, i32 %spoilt)", "uninitialised-read"),
                    ("and i32 %votes, 31", None), ("and i32 %votes, 32", "uninitialised-read")]:
    text = kernel(["%is5 = icmp eq i32 %tid, 5", "%unset = load i32, ptr addrspace(1) %in",
                   "%spoilt = select i1 %is5, i32 %unset, i32 1", "%vote = trunc i32 %spoilt to i1",
                   "%votes = call i32 @.ballot.i32(i1 %vote)", f"%v = {value}", *word_at("to", "out", 0),
                   "store i32 %v, ptr addrspace(1) %to"])
    found = faults(text, "--block=32", "--arg=i32[32]=0", "--arg=i32[1]=unset")
    assert [each[0] for each in found] == [code] * bool(code), (value, found)
