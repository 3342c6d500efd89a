# REQUIRES: numpy
# RUN: rm -rf %t && mkdir %t && cd %t && %numpy %s
"""`mma`, `wmma` and the moves of matrices agree with NumPy, as intrinsics and as PTX. The layouts are the manual's."""

import itertools

import numpy as np
from matrices import RANDOM, Kernel, bits_of, fragments, is_integer, numbers, packed, patterns_of

REGISTERS = {"f16": "<2 x half>", "f32": "float", "f64": "double"}


def register_of(kind):
    return REGISTERS.get(kind, "i32")


def lists(*counts):
    numbered = (f"${index}" for index in itertools.count())
    return ["{" + ", ".join(itertools.islice(numbered, count)) + "}" for count in counts]


def layouts(kind):
    """Returns the row and the column of a lane's element, in A and in B."""
    def of(a, b):
        return (lambda lane, i: a(lane >> 2, lane % 4, i)), (lambda lane, i: b(lane >> 2, lane % 4, i))
    if bits_of(kind) >= 32:
        return of(lambda g, t, i: (g + 8 * (i % 2), t + 4 * (i // 2)), lambda g, t, i: (t + 4 * i, g))
    n = 32 // bits_of(kind)
    return of(lambda g, t, i: (g + 8 * ((n <= i) & (i < 2 * n) | (3 * n <= i)), n * t + i % n + 4 * n * (i >= 2 * n)),
              lambda g, t, i: (n * t + i % n + 4 * n * (i >= n), g))


def usual_sums(lane, i):
    return (lane >> 2) + 8 * (i >= 2), lane % 4 * 2 + (i & 1)


def short_name(d, a, b, c):
    return f"{d}.{a}.{b}.{c}" if a[0] == "e" else f"{d}.{c}" if a == "f16" else a if a == b else f"{a}.{b}"


def multiply(kernel, shape, kinds, operands, wanted, saturates="", operation=""):
    d = kinds[0]
    results = [register_of(d)] * (wanted.shape[1] // (8 if d == "f64" else 4))
    flat = sum(operands, [])
    name = f"llvm.nvvm.mma{operation}.{shape}{saturates}.{short_name(*kinds)}"
    kernel.expect(name, kernel.call(name, results, *flat), wanted)
    text = f"mma.sync.aligned.{shape}{saturates}.{'.'.join(kinds)}{operation} " + ", ".join(
        lists(len(results), *map(len, operands)))
    kernel.expect(text, kernel.ptx(text, results, *flat), wanted)


def add_mma(kernel, m, k, a, b, d, saturates="", operation="", given=None):
    (left, left_bits), (right, right_bits), (sums, sum_bits) = given or (
        numbers(a, m, k), numbers(b, k, 8), numbers(d, m, 8))
    if is_integer(a):
        sums[:2] = [[2**31 - 9], [9 - 2**31]]
        sum_bits = patterns_of(sums, d)
    sums = sums + ((left[:, :, None] != right).sum(1) if "xor" in operation else (left[:, :, None] * right).sum(1))
    if saturates:
        sums = sums.clip(-2**31, 2**31 - 1)
    operands = [kernel.registers(fragments(bits, kind, 32, place), register_of(kind)) for bits, kind, place in zip(
        (left_bits, right_bits, sum_bits), (a, b, d), (*layouts(a), usual_sums))]
    sums[np.isnan(sums)] = np.nan
    multiply(kernel, f"m{m}n8k{k}.row.col", (d, a, b, d), operands, fragments(patterns_of(sums, d), d, 32, usual_sums),
             saturates, operation)


def add_quad_pairs(kernel, order_a, order_b, d, c):
    def within(place):
        return lambda lane, i: (lane >> 2 & 3, *place(lane, i, 4 * (lane >= 16)))
    places = {"a.row": lambda lane, i, high: (lane % 4 + high, i), "a.col": lambda lane, i, high: (i + high, lane % 4),
              "b.row": lambda lane, i, high: (lane % 4, i + high), "b.col": lambda lane, i, high: (i, lane % 4 + high),
              "f16": lambda lane, i, high: (lane % 4 + high, i),
              "f32": lambda lane, i, high: ((lane & 1) + (i & 2) + high, (i & 4) + (lane & 2) + (i & 1))}
    given = numbers("f16", 4, 8, 4), numbers("f16", 4, 4, 8), numbers(c, 4, 8, 8)
    operands = [kernel.registers(fragments(bits, kind, 32, within(places[key])), register_of(kind))
                for (_, bits), kind, key in zip(given, ("f16", "f16", c), ("a." + order_a, "b." + order_b, c))]
    wanted = patterns_of(given[0][0] @ given[1][0] + given[2][0], d)
    multiply(kernel, f"m8n8k4.{order_a}.{order_b}", (d, "f16", "f16", c), operands,
             fragments(wanted, d, 32, within(places[d])))


def add_wmma(kernel, m, n, k, a, d, orders):
    """The matrices are loaded and stored with 32 bytes between their lines, unless they are dense."""
    def stored(bits, kind, order, is_dense):
        lines = packed(bits if order == "row" else bits.T, kind)
        lines = np.pad(lines, [(0, 0), (0, 0 if is_dense else 32)])
        return lines, "" if is_dense else ".stride", [] if is_dense else [f"i32 {lines.shape[1] * 8 // bits_of(kind)}"]

    def count(kind, size):
        return size * bits_of(kind) // 32 // (64 if kind == "f64" else 32)
    prefix, is_dense = f"llvm.nvvm.wmma.m{m}n{n}k{k}", RANDOM.random() < 0.3
    given, operands = (numbers(a, m, k), numbers(a, k, n), numbers(d, m, n)), []
    for matrix, (_, bits), kind, order in zip("abc", given, (a, a, d), orders):
        lines, suffix, stride = stored(bits, kind, order, is_dense)
        results = [register_of(kind)] * (8 if kind == "f16" and matrix != "c" else count(kind, bits.size))
        if matrix == "b":
            text = f"wmma.load.b.sync.aligned.{order}.m{m}n{n}k{k}.global.{kind} {lists(len(results))[0]}, "
            text += f"[${len(results)}]" + (f", ${len(results) + 1}" if stride else "")
            operands += kernel.ptx(text, results, kernel.input(lines), *stride)
        else:
            operands += kernel.call(f"{prefix}.load.{matrix}.{order}{suffix}.{kind}.p1", results, kernel.input(lines),
                                    *stride)
    name = f"{prefix}.mma.{orders[0]}.{orders[1]}.{short_name(d, a, a, d)}"
    sums = kernel.call(name, [register_of(d)] * count(d, m * n), *operands)
    lines, suffix, stride = stored(patterns_of(given[0][0] @ given[1][0] + given[2][0], d), d, orders[3], is_dense)
    kernel.call(f"{prefix}.store.d.{orders[3]}{suffix}.{d}.p1", [], kernel.output((name, orders), lines), *sums,
                *stride)


def in_registers(matrices):
    return matrices.reshape(-1, 32, 2).transpose(1, 0, 2).reshape(32, -1).copy()


def add_moves(kernel, count, trans):
    rows, order = RANDOM.integers(0, 2**16, (32, 8)).astype(np.uint16), RANDOM.permutation(32).astype(np.int32)
    shared = kernel.share(rows)
    [offset] = kernel.registers(16 * order[:, None], "i32")
    address = kernel.op("ptr addrspace(3)", f"getelementptr i8, {shared}, {offset}")
    matrices = rows[order[:8 * count]].reshape(count, 8, 8)
    wanted = in_registers(matrices.transpose(0, 2, 1) if trans else matrices)
    form, results = f"matrix.sync.aligned.m8n8.x{count}{trans}", ["i32"] * count
    kernel.expect("ld" + form, kernel.call(f"llvm.nvvm.ld{form}.b16.p3", results, address), wanted)
    loaded = kernel.ptx(f"ld{form}.shared.b16 {lists(count)[0]}, [${count}]", results, address)
    kernel.expect(f"ld{form} in PTX", loaded, wanted)
    kernel.expect("movmatrix", kernel.ptx("movmatrix.sync.aligned.m8n8.trans.b16 $0, $1", ["i32"], loaded[0]),
                  in_registers(matrices[0] if trans else matrices[0].T))
    after = np.zeros_like(rows)
    after[order[:8 * count]] = rows[order[:8 * count]]
    for is_ptx in False, True:
        kernel.share(np.zeros_like(rows))
        if is_ptx:
            kernel.ptx(f"st{form}.shared.b16 [${count}], {lists(count)[0]}", [], *loaded, address)
        else:
            kernel.call(f"llvm.nvvm.st{form}.b16.p3", [], address, *loaded)
        kernel.copy(kernel.output(("st" + form, is_ptx), after, 16), kernel.address(shared, 0, 16), 16)


kernel = Kernel(32)
for count, trans in itertools.product((1, 2, 4), ("", ".trans")):
    add_moves(kernel, count, trans)
for kind, d, depths in [("f16", "f16", (8, 16)), ("f16", "f32", (8, 16)), ("bf16", "f32", (8, 16)),
                        ("tf32", "f32", (4, 8)), ("f64", "f64", (4, 8, 16))]:
    for k in depths:
        add_mma(kernel, 16, k, kind, kind, d)
add_mma(kernel, 8, 4, "f64", "f64", "f64")
for k, a, b, d in [(16, "e4m3", "e5m2", "f32"), (32, "e4m3", "e4m3", "f32"), (32, "e5m2", "e4m3", "f16")]:
    add_mma(kernel, 16, k, a, b, d)
for m, depth, a, b, saturates in [(8, 128, "s", "u", ""), (16, 128, "u", "u", ".satfinite"),
                                  (16, 256, "s", "s", ".satfinite"), (16, 256, "u", "s", "")]:
    for width in 4, 8:
        add_mma(kernel, m, depth // width, f"{a}{width}", f"{b}{width}", "s32", saturates)
    add_mma(kernel, m, depth, "b1", "b1", "s32", operation=".and.popc" if saturates else ".xor.popc")
for form in ("row", "col", "f16", "f16"), ("col", "row", "f32", "f32"), ("row", "row", "f32", "f16"):
    add_quad_pairs(kernel, *form)
# Halves that are subnormal, largest, infinite or no number go through an identity.
odd = np.zeros((16, 8), np.uint16)
odd[:, 0] = [1, 0x8001, 0x3FF, 0x400, 0x7BFF, 0xFBFF, 0x7C00, 0xFC00, 0x7E00, *RANDOM.integers(0, 0x7C00, 7)]
with np.errstate(invalid="ignore"):
    add_mma(kernel, 16, 8, "f16", "f16", "f32", given=[
        (each.astype(float), patterns_of(each, kind))
        for each, kind in [(odd.view(np.float16), "f16"), (np.eye(8), "f16"), (np.zeros((16, 8)), "f32")]])
for (m, n), (a, d) in itertools.product([(16, 16), (32, 8), (8, 32)],
                                        [("f16", "f16"), ("f16", "f32"), ("bf16", "f32"), ("s8", "s32")]):
    add_wmma(kernel, m, n, 16, a, d, RANDOM.choice(["row", "col"], 4))
add_wmma(kernel, 16, 16, 8, "tf32", "f32", ["col", "row", "col", "row"])
add_wmma(kernel, 8, 8, 4, "f64", "f64", ["row", "row", "row", "col"])
add_wmma(kernel, 8, 8, 32, "s4", "s32", ["row", "col", "row", "row"])
kernel.check()

# An unset element of A spoils its row, and one of B its column. Those sums are dropped, or all but one of them.
for kept in None, (3, 0), (15, 5):
    kernel = Kernel(32)
    given = numbers("f16", 16, 8), numbers("f16", 8, 8)
    operands = [kernel.registers(fragments(bits, "f16", 32, place), "<2 x half>")
                for (_, bits), place in zip(given, layouts("f16"))]
    for registers, lane in zip(operands, (13, 22)):
        is_lane = kernel.op("i1", f"icmp eq {kernel.thread}, {lane}")
        unset = kernel.op("half", "load half, ptr addrspace(3) @shared")
        spoilt = kernel.op("<2 x half>", f"insertelement {registers[0]}, {unset}, i32 1")
        registers[0] = kernel.op("<2 x half>", f"select {is_lane}, {spoilt}, {registers[0]}")
    sums = kernel.call("llvm.nvvm.mma.m16n8k8.row.col.f32.f32", ["float"] * 4, *sum(operands, []), *["float 0.0"] * 4)
    keeps = np.ones((16, 8), np.uint32)
    keeps[3], keeps[:, 5] = 0, 0
    if kept:
        keeps[kept] = 1
    masks = kernel.registers(fragments(keeps, "s32", 32, usual_sums), "i32")
    sums = [kernel.op("float", f"select {kernel.op('i1', f'icmp ne {mask}, 0')}, {each}, float 0.0")
            for mask, each in zip(masks, sums)]
    wanted = patterns_of(np.where(keeps, given[0][0] @ given[1][0], 0), "f32")
    kernel.expect("the other sums", sums, fragments(wanted, "f32", 32, usual_sums))
    kernel.fails("uninitialised-read") if kept else kernel.check()

# Only the first row is set. A transposing load and store keep it apart from the others, which stay unset.
for size in 16, 18:
    kernel = Kernel(32)
    row, shared = RANDOM.integers(0, 256, 18).astype(np.uint8), "ptr addrspace(3) @shared"
    kernel.copy(shared, kernel.input(row), 16)
    form = "matrix.sync.aligned.m8n8.x1.trans.b16.p3"
    loaded = kernel.call("llvm.nvvm.ld" + form, ["i32"], kernel.address(shared, 0, 16))
    kernel.call("llvm.nvvm.st" + form, [], kernel.address(shared, 1024, 16), *loaded)
    kernel.copy(kernel.output("the first row", row[:size]), kernel.address(shared, 1024), size)
    kernel.check() if size == 16 else kernel.fails("uninitialised-read")

for offset, stride, code, words in [(0, 24, "access-misaligned", "in thread 1,"),
                                    (65536 - 7 * 16, 16, "access-out-of-bounds", "in thread 7,")]:
    kernel = Kernel(32)
    kernel.call("llvm.nvvm.ldmatrix.sync.aligned.m8n8.x1.b16.p3", ["i32"],
                kernel.address("ptr addrspace(3) @shared", offset, stride))
    kernel.fails(code, words)
kernel = Kernel(32)
kernel.call("llvm.nvvm.wmma.m8n8k4.load.a.row.f64.p1", ["double"], kernel.input(np.zeros(256), 32))
kernel.fails("threads-diverge", "the address must be the same")
kernel = Kernel(32)
kernel.ptx("mma.sync.aligned.m8n8k4.row.col.rz.f64.f64.f64.f64 " + ", ".join(lists(2, 1, 1, 2)), ["double"] * 2,
           *["double 1.0"] * 4)
kernel.fails("run-unsupported")
