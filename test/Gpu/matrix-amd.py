# REQUIRES: numpy
# RUN: rm -rf %t && mkdir %t && cd %t && %numpy %s
"""Every `mfma` gives NumPy's product. The layouts lead from an element to its lane, as in AMD's manuals."""

import numpy as np
from matrices import Kernel, bits_of, numbers, packed, patterns_of

TYPES = {"f64": "double", "f32": "float", "tf32": "float", "f16": "half", "bf16": "i16", "s32": "i32"}
LANES = np.arange(64)
B_LANES = [LANES, LANES % 32, LANES | 32, (LANES + 16) % 64, *(LANES % 16 + 16 * each for each in range(4))]


def factor_places(blocks, side, depth):
    block, row, k = np.indices((blocks, side, depth))
    run = depth * side * blocks // 64
    return row + side * (block + blocks * (k // run)), k % run


def sum_places(blocks, side, kind):
    block, i, j = np.indices((blocks, side, side))
    if kind == "f64":
        return 16 * (i % 4) + 4 * block + j, i // 4
    return {4: (4 * block + j, i), 16: (16 * (i // 4) + j, 4 * block + i % 4),
            32: (32 * (i // 4 % 2) + j, 16 * block + 4 * (i // 8) + i % 4)}[side]


def register_of(kind, count, chip):
    if bits_of(kind) == 8:
        return {4: "i32", 8: "i64", 16: "<4 x i32>"}[count]
    element = "bfloat" if kind == "bf16" and chip == "gfx950" else TYPES[kind]
    return element if count == 1 else f"<{count} x {element}>"


def add(kernel, side, depth, blocks, suffix, kinds, cbsz=0, abid=0, blgp=0):
    kind_a, kind_b = (kinds.split() * 2)[:2]
    kind_d = {"f64": "f64", "s8": "s32"}.get(kind_a, "f32")
    count, sums = depth * side * blocks // 64, side * side * blocks // 64
    values, operands = [], []
    for kind, length in (kind_a, count), (kind_b, count), (kind_d, sums):
        own, patterns = numbers(kind, 64, length)
        values.append(own)
        operands += kernel.registers(packed(patterns, kind), register_of(kind, length, kernel.chip))
    if kind_d == "f64":
        values = [-each if blgp >> index & 1 else each for index, each in enumerate(values)]
    else:
        values[1] = values[1][B_LANES[blgp]]
    a, b = (each[factor_places(blocks, side, depth)] for each in values[:2])
    a = a[(np.arange(blocks) >> cbsz << cbsz) + abid]
    values[2][sum_places(blocks, side, kind_d)] += a @ b.transpose(0, 2, 1)
    name = f"llvm.amdgcn.mfma.{kind_d.replace('s', 'i')}.{side}x{side}x{depth}{suffix}"
    result = kernel.call(name, [register_of(kind_d, sums, kernel.chip)], *operands,
                         f"i32 {cbsz}", f"i32 {abid}", f"i32 {blgp}")
    kernel.expect((name, cbsz, abid, blgp), result, packed(patterns_of(values[2] + 0.0, kind_d), kind_d))


def add_small_floats(kernel, variant):
    kinds = {"fp8": "e4m3" + variant, "bf8": "e5m2" + variant}
    for a in kinds:
        for b in kinds:
            add(kernel, 32, 16, 1, f".{a}.{b}", f"{kinds[a]} {kinds[b]}")
            add(kernel, 16, 32, 1, f".{a}.{b}", f"{kinds[a]} {kinds[b]}")


kernel = Kernel(64, "gfx90a")
for suffix, kind, run in [("f32", "f32", 1), ("f16", "f16", 4), ("bf16", "bf16", 2), ("bf16.1k", "bf16", 4),
                          ("i8", "s8", 4)]:
    for side, blocks in (32, 1), (32, 2), (16, 1), (16, 4), (4, 16):
        add(kernel, side, run * 64 // side // blocks, blocks, suffix, kind)
for pattern in range(1, 8):
    add(kernel, 16, 16, 1, "f16", "f16", blgp=pattern)
for side, blocks, cbsz, abid in (32, 2, 1, 1), (16, 4, 1, 0), (16, 4, 2, 3), (4, 16, 3, 5), (4, 16, 4, 9):
    add(kernel, side, 4, blocks, "f16", "f16", cbsz, abid, blgp=cbsz)
add(kernel, 16, 4, 1, "f64", "f64")
add(kernel, 4, 4, 4, "f64", "f64")
kernel.check()

kernel = Kernel(64, "gfx942")
add_small_floats(kernel, "fnuz")
for side in 16, 32:
    add(kernel, side, 128 // side, 1, ".xf32", "tf32")
    add(kernel, side, 512 // side, 1, ".i8", "s8")
for signs in 1, 2, 4, 7:
    add(kernel, 16, 4, 1, "f64", "f64", blgp=signs)
kernel.check()

kernel = Kernel(64, "gfx950")
add_small_floats(kernel, "")
for side in 16, 32:
    add(kernel, side, 512 // side, 1, ".f16", "f16")
    add(kernel, side, 512 // side, 1, ".bf16", "bf16")
    add(kernel, side, 1024 // side, 1, ".i8", "s8")
kernel.check()

kernel = Kernel(64, "gfx942")
add(kernel, 16, 16, 1, "f16", "f16", blgp=1)
kernel.fails("run-unsupported", "'blgp'")
kernel = Kernel(64, "gfx908")
add(kernel, 16, 4, 1, "f32", "f32")
kernel.threads = 32
kernel.fails("threads-diverge", "all 64 lanes")
