# REQUIRES: numpy
# RUN: rm -rf %t && mkdir %t && cd %t && %numpy %s
"""`wgmma` gives NumPy's product from each of the manual's layouts, and is in flight until it is waited for."""

import itertools

import numpy as np
from matrices import RANDOM, Kernel, bits_of, fragments, is_integer, numbers, packed, patterns_of

MODES = {1: 0, 2: 3, 4: 2, 8: 1}


def offsets_of(length, shape, strides):
    """Evaluates one mode of a CuTe layout, whose last size is what is left."""
    parts = np.unravel_index(np.arange(length), (*shape, length), order="F")
    return sum(part * stride for part, stride in zip(parts, strides))


def place(memory, start, bits, kind, width, is_transposed):
    """Puts a matrix whose rows run along K into memory, and returns its descriptor. `width` counts 16 bytes."""
    size, (rows, depth) = bits_of(kind) // 8, bits.shape
    t = 16 // size
    # The gaps are wider than they need be, and differ.
    if is_transposed:
        lbo, sbo = (4224, 128) if width == 1 else (256 * width, 128 * width)
        along = offsets_of(rows, (t, width), (1, t, (sbo if width == 1 else lbo) // size))
        across = offsets_of(depth, (8,), (width * t, (lbo if width == 1 else sbo) // size))
    else:
        lbo, sbo = (128, 384) if width == 1 else (16, 128 * width)
        along = offsets_of(rows, (8,), (width * t, sbo // size))
        across = offsets_of(depth, (t,), (1, lbo // size))
        # A later step along K starts within the swizzled rows.
        start += 32 * int(RANDOM.integers(max(width // 2, 1)))
    addresses = (start + (along[:, None] + across) * size)[..., None] + np.arange(size)
    memory[addresses ^ (addresses >> 7) % width << 4] = packed(bits, kind).reshape(rows, depth, size)
    return start >> 4 | lbo >> 4 << 16 | sbo >> 4 << 32 | MODES[width] << 62


def descriptor(kernel, bits):
    base = kernel.op("i64", "ptrtoint ptr addrspace(3) @shared to i64")
    field = kernel.op("i64", f"and {kernel.op('i64', f'lshr {base}, 4')}, 16383")
    return kernel.op("i64", f"add {field}, {bits - (bits >> 63 << 64)}")


def in_warpgroup(run):
    def place_of(thread, i):
        return (thread // 32 * 16 + thread % 32 // 4 + 8 * (i // run % 2),
                thread % 4 * run + i % run + 4 * run * (i // (2 * run)))
    return place_of


def start(kernel, n=16, a="f16", b="f16", d="f32", widths=(8, 8), transposes=(0, 0), signs=(1, 1), adds=1, times=1):
    """A is in registers if its width is 0. Returns a title, the result's registers, and their right bytes."""
    k, register = 256 // bits_of(a), "float" if d == "f32" else "i32"
    (left, left_bits), (right, right_bits), (sums, sum_bits) = numbers(a, 64, k), numbers(b, n, k), numbers(d, 64, n)
    memory = np.zeros(8192 + max(n * 128, 8192), np.uint8)
    factors = ([descriptor(kernel, place(memory, 0, left_bits, a, widths[0], transposes[0]))] if widths[0] else
               kernel.registers(fragments(left_bits, a, 128, in_warpgroup(32 // bits_of(a))), "i32"))
    factors.append(descriptor(kernel, place(memory, 8192, right_bits, b, widths[1], transposes[1])))
    kernel.share(memory)
    results = kernel.registers(fragments(sum_bits, d, 128, in_warpgroup(2)), register)
    count = len(results)
    names = [f"${2 * count + index}" for index in range(len(factors) + 1)]
    operands = ["{" + ", ".join(f"${index}" for index in range(count)) + "}",
                names[0] if widths[0] else "{" + ", ".join(names[:4]) + "}", *names[-2:],
                *([] if is_integer(a) else signs), *(transposes[not widths[0]:] if bits_of(a) == 16 else [])]
    text = f"wgmma.mma_async.sync.aligned.m64n{n}k{k}.{d}.{a}.{b} " + ", ".join(map(str, operands))
    kernel.call("llvm.nvvm.wgmma.fence.sync.aligned", [])
    for _ in range(times):
        results = kernel.ptx(text, [register] * count, *results, *factors, f"i1 {adds}", tied=count)
        kernel.call("llvm.nvvm.wgmma.commit_group.sync.aligned", [])
        sums = sums * adds + signs[0] * signs[1] * left @ right.T + 0.0
    return (text, widths), results, fragments(patterns_of(sums, d), d, 128, in_warpgroup(2))


def wait(kernel, pending=0):
    kernel.call("llvm.nvvm.wgmma.wait_group.sync.aligned", [], f"i64 {pending}")


def add(kernel, *arguments, **options):
    product = start(kernel, *arguments, **options)
    wait(kernel)
    kernel.expect(*product)


kernel = Kernel(128)
for width, transposes in itertools.product(MODES, [(0, 1), (1, 0)]):
    add(kernel, 16 * width if transposes[1] else 24, widths=(width, width), transposes=transposes)
add(kernel, 256, "bf16", "bf16", widths=(0, 8), signs=(-1, 1))
add(kernel, 8, d="f16", widths=(0, 1), transposes=(0, 1), signs=(1, -1))
add(kernel, adds=0)
add(kernel, times=3)
for width, (a, b, d) in itertools.product((0, 4), [("tf32", "tf32", "f32"), ("e4m3", "e5m2", "f32"),
                                                   ("e5m2", "e4m3", "f16"), ("s8", "u8", "s32")]):
    add(kernel, 16, a, b, d, widths=(width, 2))
kernel.check()

# The second of two groups is in flight after a wait that leaves one.
for pending in 0, 1:
    kernel = Kernel(128)
    product = start(kernel, times=2)
    kernel.ptx(f"wgmma.wait_group.sync.aligned {pending}", [])
    kernel.expect(*product)
    kernel.fails("data-race", "before a wait for its group") if pending else kernel.check()

# So are its reads, which a barrier does not end.
kernel = Kernel(128)
product = start(kernel)
kernel.share(np.full(16384, 0x3C, np.uint8))
wait(kernel)
kernel.expect(*product)
kernel.fails("data-race", "a 'wgmma' of thread")

kernel = Kernel(128)
add(kernel)
kernel.threads = 96
kernel.fails("threads-diverge", "all 128 threads of a warpgroup")

# A result may be the next product's sums before the wait, as above, but not its A.
for waits in True, False:
    kernel = Kernel(128)
    _, results, _ = start(kernel, 8)
    if waits:
        wait(kernel)
    factor = [kernel.op("i32", f"bitcast {each} to i32") for each in results]
    text = "wgmma.mma_async.sync.aligned.m64n8k8.f32.tf32.tf32 {$0, $1, $2, $3}, {$4, $5, $6, $7}, $8, 0, 1, 1"
    sums = kernel.ptx(text, ["float"] * 4, *factor, descriptor(kernel, 12288 >> 4))
    kernel.call("llvm.nvvm.wgmma.commit_group.sync.aligned", [])
    wait(kernel)
    kernel.expect("a product with zeros", sums, np.zeros((128, 4), np.float32))
    kernel.check() if waits else kernel.fails("data-race", "before a wait for its group")
