# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""AMD's buffer resources, barriers and descriptions of a launch."""

import operator
import random
import struct

from amd_kernels import kernel, require_words, word_at
from launch import faults

rng = random.Random(4)
THREADS = 128
GIVEN = [rng.getrandbits(32) for _ in range(4 * THREADS)]
TILE = "@tile = internal addrspace(3) global [128 x i32] undef"


def resource(name, base, size, stride=0):
    return (f"%{name} = call ptr addrspace(8) @.make.buffer.rsrc.p8.p1(ptr addrspace(1) %{base}, i16 {stride}, "
            f"i64 {size}, i32 159744)")


def keep(value, row=0, type="i32"):
    return [*word_at(f"to{row}", "out", row * THREADS), f"store {type} %{value}, ptr addrspace(1) %to{row}"]


def codes(lines, *buffers, top=""):
    return [each[0] for each in faults(kernel(lines, top=top), f"--block={THREADS}",
                                       *(f"--arg={each}" for each in buffers))]


def copy(type, suffix, size, source_end, target_end, shift):
    return [resource("from", "in", source_end), resource("to", "out", target_end), f"%at = mul i32 %tid, {size}",
            f"%v = call {type} @.raw.ptr.buffer.load.{suffix}(ptr addrspace(8) %from, i32 %at, i32 {shift}, i32 0)",
            f"call void @.raw.ptr.buffer.store.{suffix}({type} %v, ptr addrspace(8) %to, i32 %at, i32 0, i32 0)"]


# Each dword that does not end within its resource reads as 0, and is not written.
for type, suffix, size in [("i8", "i8", 1), ("i16", "i16", 2), ("i32", "i32", 4), ("i64", "i64", 8),
                           ("<3 x i32>", "v3i32", 12), ("<8 x i16>", "v8i16", 16), ("<2 x i64>", "v2i64", 16)]:
    unit = min(size, 4)
    for source_end, target_end in (size * 50 + 6, size * 90), (size * 100, size * 70 + 5):
        shift = rng.choice([0, 16])
        source, target = struct.pack(f"<{len(GIVEN)}I", *GIVEN), bytearray(4 * len(GIVEN))
        for at in range(0, size * THREADS, unit):
            if at + unit <= min(source_end - shift, target_end):
                target[at:at + unit] = source[at + shift:at + shift + unit]
        require_words(kernel(copy(type, suffix, size, source_end, target_end, shift)), THREADS, GIVEN,
                      list(struct.unpack(f"<{len(GIVEN)}I", target)), [type] * 4)

WHOLE = copy("i32", "i32", 4, 2**31 - 2, 2**31 - 2, 0)
assert codes(WHOLE, "i32[128]", "i32[128]") == []
assert codes(WHOLE, "i32[128]", "i32[127]") == codes(WHOLE, "i32[127]", "i32[128]") == ["access-out-of-bounds"]
assert codes([WHOLE[0].replace("i16 0", "i16 -32768"), *WHOLE[1:]], "i32[128]", "i32[128]") == ["run-unsupported"]
assert codes([*WHOLE[:4], WHOLE[4].replace("%at", "0")], "i32[128]", "i32[128]=iota") == ["data-race"]

# All the threads update one word of each row, and the last row is past the end.
UPDATES = {"add": operator.add, "sub": operator.sub, "or": operator.or_, "and": operator.and_, "xor": operator.xor,
           "umax": max, "umin": min, "smin": lambda a, b: min(a, b, key=lambda word: word ^ 2**31),
           "smax": lambda a, b: max(a, b, key=lambda word: word ^ 2**31)}
lines = [resource("to", "out", 4 * len(UPDATES)), *word_at("at", "in", 0), "%v = load i32, ptr addrspace(1) %at"]
totals = [0] * (len(UPDATES) + 1)
for n, name in enumerate([*UPDATES, "add"]):
    lines += [f"call i32 @.raw.ptr.buffer.atomic.{name}.i32(i32 %v, ptr addrspace(8) %to, i32 {4 * n}, i32 0, i32 0)"]
for n, update in enumerate(UPDATES.values()):
    for word in GIVEN[:THREADS]:
        totals[n] = update(totals[n], word)
require_words(kernel(lines), THREADS, GIVEN, totals, ["atomics"])

# The first wave spins until the second has set a flag. Only fences order the message.
MESSAGE = [resource("flag", "out", 4), "%message = getelementptr i32, ptr addrspace(1) %out, i32 1",
           "switch i32 %tid, label %end [i32 0, label %spin  i32 64, label %send]", "send:",
           "store i32 7, ptr addrspace(1) %message", "fence release",
           "call i32 @.raw.ptr.buffer.atomic.swap.i32(i32 1, ptr addrspace(8) %flag, i32 0, i32 0, i32 0)",
           "br label %end", "spin:",
           "%old = call i32 @.raw.ptr.buffer.atomic.cmpswap.i32(i32 2, i32 1, ptr addrspace(8) %flag, i32 0, i32 0, "
           "i32 0)", "%set = icmp eq i32 %old, 1", "br i1 %set, label %receive, label %spin", "receive:",
           "fence acquire", "%v = load i32, ptr addrspace(1) %message", "%w = add i32 %v, 1",
           "store i32 %w, ptr addrspace(1) %message", "br label %end", "end:"]
require_words(kernel(MESSAGE), THREADS, [0], [2, 8], ["message"])
for fence in "fence release", "fence acquire":
    assert codes([line for line in MESSAGE if line != fence], "i32[2]=0", "null") == ["data-race"], fence


def reversal(between):
    """Each wave loads its words straight into shared memory, and reads the other's."""
    return [resource("from", "in", 400), "%wave = and i32 %tid, 64", "%at = mul i32 %tid, 4",
            "%own = getelementptr i32, ptr addrspace(3) @tile, i32 %wave",
            "call void @.raw.ptr.buffer.load.lds(ptr addrspace(8) %from, ptr addrspace(3) %own, i32 4, i32 %at, i32 0, "
            "i32 0, i32 0)", *between, "%other = xor i32 %tid, 127",
            "%theirs = getelementptr i32, ptr addrspace(3) @tile, i32 %other",
            "%v = load i32, ptr addrspace(3) %theirs", *keep("v")]


def asm(text):
    return f'call void asm sideeffect "{text}", ""()'


SIGNAL, WAIT = "call void @.s.barrier.signal(i32 -1)", "call void @.s.barrier.wait(i16 -1)"
for between in [["call void @.s.waitcnt(i32 0)", "call void @.s.barrier()"], [SIGNAL, WAIT, SIGNAL, WAIT],
                [asm(r";;;WARNING: BREAKS DEBUG WATCHES\0As_waitcnt lgkmcnt(0)\0As_barrier")],
                [asm(r"s_wait_dscnt 0x0\0As_barrier_signal -1\0As_barrier_wait -1")]]:
    require_words(kernel(reversal(between), top=TILE), THREADS, GIVEN, [0] * 28 + GIVEN[99::-1], between)
for lines, code in [(reversal([asm("s_waitcnt lgkmcnt(0) ; s_barrier"), "call void @.wave.barrier()"]), "data-race"),
                    ([SIGNAL, *reversal([WAIT])], "data-race"), (reversal([WAIT]), "deadlock"),
                    (reversal([asm("s_endpgm")]), "run-unsupported")]:
    assert codes(lines, "i32[128]", "i32[128]", top=TILE) == [code], lines

lines, wanted = ["%packet = call ptr addrspace(4) @.dispatch.ptr()",
                 "%hidden = call ptr addrspace(4) @.implicitarg.ptr()"], []
for row, (record, offset, type, value) in enumerate([("packet", 4, "i16", THREADS), ("packet", 16, "i32", 3),
                                                     ("hidden", 8, "i32", 2), ("hidden", 12, "i16", THREADS)]):
    lines += [f"%at{row} = getelementptr i8, ptr addrspace(4) %{record}, i32 {offset}",
              f"%v{row} = load {type}, ptr addrspace(4) %at{row}", *keep(f"v{row}", row, type)]
    wanted += [value] * THREADS
QUERIES = [("num_groups", 1, [3] * THREADS), ("local_size", 0, [THREADS] * THREADS), ("local_size", 5, [1] * THREADS),
           ("global_size", 2, [2] * THREADS), ("global_id", 0, range(THREADS))]
for row, (name, axis, values) in enumerate(QUERIES, 4):
    lines += [f"%wide{row} = call i64 @__ockl_get_{name}(i32 {axis})", f"%v{row} = trunc i64 %wide{row} to i32",
              *keep(f"v{row}", row)]
    wanted += values
require_words(kernel(lines, top="\n".join({f"declare i64 @__ockl_get_{name}(i32)" for name, _, _ in QUERIES})),
              THREADS, [0], wanted, [f"row {row}" for row in range(9)], "--grid=1,3,2")
