"""How each kernel of kernels.py is compiled and launched, and what NumPy says that it must compute."""
import math
import tarfile
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

# Most kernels are the same for sm_90 as for sm_80.
USUAL_TARGETS, ALL_TARGETS = ("sm_80", "gfx942"), ("sm_80", "sm_90", "gfx942")


@dataclass
class Launch:
    kernel: str
    grid: tuple
    # The outputs come first. `expected` has the contents of each afterwards.
    arguments: list
    expected: list
    # Constant arguments in capitals, and Triton's options.
    settings: dict
    tolerance: float = 0
    # Triton's element type for each argument that NumPy holds as bits.
    types: dict = field(default_factory=dict)
    targets: tuple = USUAL_TARGETS

    def options(self, folder):
        """Writes the buffers into a folder, and returns the options of `run`."""
        options = [f"--grid={','.join(map(str, self.grid))}"]
        for index, value in enumerate(self.arguments):
            if isinstance(value, np.ndarray):
                np.save(folder / f"{index}.npy", value)
                value = folder / f"{index}.npy"
            options.append(f"--arg={value}")
        return options

    def saved_in(self, folder):
        return [np.load(folder / f"arg{index}.npy") for index in range(len(self.expected))]

    def is_right(self, outputs):
        return all(got.shape == want.shape and self.is_near(got, want)
                   for got, want in zip(outputs, self.expected, strict=True))

    def is_near(self, got, want):
        if not self.tolerance or got.dtype.kind != "f":
            return np.array_equal(got, want)
        return np.allclose(got, want, rtol=self.tolerance, atol=self.tolerance * np.abs(want).mean())


def normal(shape, dtype=np.float32, seed=0):
    return np.random.default_rng(seed).normal(size=shape).astype(dtype)


def integers(low, high, shape, dtype=np.int32, seed=0):
    return np.random.default_rng(seed).integers(low, high, shape).astype(dtype)


def zeros(shape, dtype=np.float32):
    return np.zeros(shape, dtype)


def with_bits(values, bits, to_integer=np.rint):
    """Rounds to a number of significant bits."""
    fraction, exponent = np.frexp(values.astype(np.float64))
    return np.ldexp(to_integer(np.ldexp(fraction, bits)), exponent - bits)


def add(blocks=3):
    n = 256 * blocks - 37
    x, y = normal(n), normal(n, seed=1)
    return Launch("add", (blocks,), [zeros(n), x, y, n], [x + y], dict(BLOCK=256))


def softmax(blocks=2):
    x = normal((blocks, 500))
    powers = np.exp(x.astype(np.float64))
    return Launch("softmax", (blocks,), [zeros(x.shape), x, 500], [powers / powers.sum(1, keepdims=True)],
                  dict(BLOCK=512, num_warps=8), 1e-5)


def transpose(m, n, dtype):
    x = integers(-100, 100, (m, n), dtype)
    return Launch("transpose", (2, 2), [zeros((n, m), dtype), x, m, n], [x.T], dict(TILE=32, num_warps=2))


def matmul(dtype, total, shape, tile, tolerance=0, **settings):
    (m, n, k), make = shape, normal if tolerance else lambda *given, seed: integers(-7, 8, *given, seed)
    a, b = make((m, k), dtype, seed=0), make((k, n), dtype, seed=1)
    stored = np.ascontiguousarray(b.T) if settings.get("TRANSPOSED") else b
    return Launch("matmul", (-(-m // tile[0]), -(-n // tile[1])), [zeros((m, n), total), a, stored, m, n, k],
                  [a.astype(np.float64) @ b.astype(np.float64)], dict(zip(("BM", "BN", "BK"), tile), **settings),
                  tolerance, targets=ALL_TARGETS)


def matmul_f16(blocks=1):
    return matmul(np.float16, np.float32, (64 * blocks, 32, 144), (64, 32, 32), 1e-5, num_stages=4)


def encoded(launch, name, encode, targets=ALL_TARGETS):
    """Gives a product of small integers an element type that NumPy lacks."""
    launch.arguments[1:3] = map(encode, launch.arguments[1:3])
    launch.types, launch.targets = {1: name, 2: name}, targets
    return launch


def matmul_bf16():
    launch = matmul(np.float32, np.float32, (48, 32, 80), (64, 32, 16), TRANSPOSED=True, num_stages=2)
    return encoded(launch, "bf16", lambda x: (x.view(np.uint32) >> 16).astype(np.uint16))


def matmul_fp8(name, exponent_bits, bias, targets):
    def encode(x):
        fraction, exponent = np.frexp(np.abs(x))
        bits = 7 - exponent_bits
        magnitude = (exponent - 1 + bias) << bits | np.ldexp(2 * fraction - 1, bits).astype(int)
        return np.where(x == 0, 0, (x < 0) << 7 | magnitude).astype(np.uint8)
    launch = matmul(np.float32, np.float32, (64, 16, 96), (64, 16, 32), TRANSPOSED=True)
    return encoded(launch, name, encode, targets)


def split_k():
    a, b = integers(-7, 8, (16, 40), np.float16), integers(-7, 8, (40, 16), np.float16, 1)
    return Launch("split_k", (3,), [zeros((16, 16)), a, b, 40], [a.astype(float) @ b], dict(TILE=16, num_warps=2),
                  targets=ALL_TARGETS)


def attention():
    q, k, v = (normal((rows, 32), np.float16, seed) for seed, rows in enumerate((64, 96, 96)))
    powers = np.exp2(q.astype(float) @ k.T * 0.25)
    return Launch("attention", (1,), [zeros((64, 32)), q, k, v, 96, 0.25], [powers @ v / powers.sum(1, keepdims=True)],
                  dict(BM=64, BN=32, D=32, num_stages=2), 5e-3, targets=ALL_TARGETS)


def argmax():
    x = normal((8, 101))
    return Launch("argmax", (1,), [zeros(8, np.int32), zeros(101), x, 101], [x.argmax(1), x.min(0)],
                  dict(ROWS=8, BLOCK=128))


def integer_sums():
    x = integers(-2**50, 2**50, (16, 32), np.int64)
    expected = [x.sum(1), np.bitwise_xor.reduce(x, 0), x.astype(np.int32).max().reshape(1)]
    return Launch("integer_sums", (1,), [*map(np.zeros_like, expected), x], expected, dict(ROWS=16, COLUMNS=32))


def layer_norm():
    x = normal((2, 208), np.float16)
    centred = x - x.astype(float).mean(1, keepdims=True)
    return Launch("layer_norm", (2,), [np.zeros_like(x), x, 208],
                  [centred / np.sqrt(centred.var(1, keepdims=True) + 1e-5)], dict(BLOCK=256), 1e-3)


def scans():
    x = integers(-99, 99, (8, 64))
    steps = np.arange(64)
    expected = [x.cumsum(0), x[:, ::-1].cumsum(1)[:, ::-1], x @ np.triu(0.5 ** (steps - steps[:, None]))]
    return Launch("scans", (1,), [np.zeros_like(x), np.zeros_like(x), zeros(x.shape, float), x], expected,
                  dict(ROWS=8, COLUMNS=64), 1e-12)


def sort():
    x = normal(128)
    return Launch("sort", (1,), [zeros(128), x], [np.sort(x)[::-1]], dict(BLOCK=128, num_warps=2))


def histogram():
    x = integers(0, 64, 450)
    return Launch("histogram", (2,), [zeros(64, np.int32), x, 450], [np.bincount(x, minlength=64)],
                  dict(BLOCK=256, BINS=64, num_warps=2))


def gather():
    x, places = integers(-999, 999, 128 * 3, np.int16), integers(0, 128, 128)
    chosen = x[::3][places]
    return Launch("gather", (1,), [zeros(128, np.int16), zeros(256, np.int16), x, places, 3],
                  [chosen, np.stack([x[::3], chosen], 1).ravel()], dict(BLOCK=128))


def atomics():
    x = 100 * normal((29, 8))
    squares = np.arange(x.size).reshape(x.shape) ** 2
    expected = [x.max(0), x.astype(np.int64).min(0), np.bitwise_xor.reduce(squares, 0), np.full(8, 29), np.array([6])]
    outputs = [np.full(8, -np.inf, np.float32), zeros(8, np.int64), zeros(8, np.int32), zeros(8, np.float16),
               zeros(1, np.int32)]
    return Launch("atomics", (2,), [*outputs, x, x.size], expected, dict(BLOCK=128, num_warps=2))


def locked_sum():
    x = integers(-99, 99, (4, 256))
    return Launch("locked_sum", (4,), [zeros(256, np.int32), zeros(1, np.int32), x], [x.sum(0), zeros(1)],
                  dict(BLOCK=256))


def last_block_sums():
    x = integers(-99, 99, (4, 256))
    return Launch("last_block_sums", (4,), [zeros(1, np.int32), zeros(4, np.int32), zeros(1, np.int32), x],
                  [x.sum().reshape(1), x.sum(1), np.array([4])], dict(BLOCK=256, BLOCKS=4))


def random():
    """Philox 4x32 with ten rounds."""
    counter, key = [np.arange(256, dtype=np.uint64), *zeros((3, 256), np.uint64)], [1234, 0]
    for _ in range(10):
        low, high = counter[0] * np.uint64(0xD2511F53), counter[2] * np.uint64(0xCD9E8D57)
        counter = [high >> 32 ^ counter[1] ^ key[0], high & 0xFFFFFFFF,
                   low >> 32 ^ counter[3] ^ key[1], low & 0xFFFFFFFF]
        key = [(key[0] + 0x9E3779B9) % 2**32, (key[1] + 0xBB67AE85) % 2**32]
    bits = counter[0].astype(np.uint32).view(np.int32)
    return Launch("random", (2,), [zeros(256, np.int32), zeros(256), 1234], [bits, np.maximum(bits, ~bits) / 2**31],
                  dict(BLOCK=128, num_warps=1), 1e-6)


def mathematics(dtype, tolerance):
    x = np.linspace(0.1, 3, 64).astype(dtype)
    v = x.astype(float)
    expected = np.stack([np.sin(v), np.cos(v), np.log(v), np.log2(v), np.exp(v), np.sqrt(v), v ** -0.5,
                         np.vectorize(math.erf)(v), 1 / (1 + np.exp(-v)), np.floor(v), np.ceil(v), v * v + v, v % 0.75,
                         v.clip(1, 2), np.tanh(v), v ** v, np.arctan2(v, 1 - v), np.log1p(v), np.expm1(v),
                         np.arcsinh(v)])
    return Launch("mathematics", (1,), [zeros(expected.shape, dtype), x], [expected], dict(BLOCK=64, num_warps=1),
                  tolerance)


def conversions():
    x = 30 * normal(256)
    expected = np.stack([with_bits(x, 11), with_bits(x, 8), with_bits(x, 11, np.trunc), with_bits(x, 8, np.trunc),
                         with_bits(x, 3), np.trunc(x), np.trunc(x), with_bits(with_bits(x, 8) ** 2, 8),
                         x / np.float32(3), np.sqrt(np.abs(x))])
    return Launch("conversions", (1,), [zeros(expected.shape), x], [expected], dict(BLOCK=256, num_warps=1),
                  targets=ALL_TARGETS)


def control_flow():
    def steps(value):
        return 0 if value == 1 else 1 + steps(3 * value + 1 if value % 2 else value // 2)
    x = integers(-99, 99, 128)
    expected = np.array([x[:steps(item + 1)].sum() - x[:item].sum() for item in range(7)])
    return Launch("control_flow", (3,), [zeros(7, np.int32), x, 7], [expected], dict(num_warps=2))


def batched_matmul():
    a, b = (integers(-7, 8, (2, 16, 16), np.float16, seed) for seed in range(2))
    return Launch("batched_matmul", (1,), [zeros(a.shape), a, b], [a.astype(float) @ b.transpose(0, 2, 1)],
                  dict(BATCH=2, TILE=16, num_warps=2))


def persistent_matmul(depth=32, targets=ALL_TARGETS):
    a, weights = integers(-7, 8, (192, 64), np.float16), integers(0, 16, (64, 32), np.uint8)
    return Launch("persistent_matmul", (2,), [zeros((192, 32)), a, weights[:, ::2] | weights[:, 1::2] << 4, 3, 64],
                  [np.maximum(a.astype(float) @ weights, 0)], dict(BM=64, BN=32, BK=depth), targets=targets)


def compact():
    x = normal(592)
    kept = x[x > 0]
    return Launch("compact", (1,), [np.zeros_like(kept), zeros(1, np.int32), x, x.size], [kept, np.array([kept.size])],
                  dict(BLOCK=128, num_warps=2))


def reverse_in_place():
    x = normal(256)
    return Launch("reverse_in_place", (1,), [x, zeros(256, np.uint8)], [x[::-1], x > 0], dict(BLOCK=256))


LAUNCHES = {
    **{make.__name__: make() for make in (
        add, softmax, matmul_f16, matmul_bf16, split_k, attention, argmax, integer_sums, layer_norm, scans, sort,
        histogram, gather, atomics, locked_sum, last_block_sums, random, conversions, control_flow, batched_matmul,
        persistent_matmul, compact, reverse_in_place)},
    "transpose_f16": transpose(48, 64, np.float16),
    "transpose_i8": transpose(37, 51, np.int8),
    "matmul_tf32": matmul(np.float32, np.float32, (64, 16, 48), (64, 16, 16), 1e-2, PRECISION="tf32"),
    "matmul_f32": matmul(np.float32, np.float32, (19, 13, 35), (16, 16, 16), 1e-5, PRECISION="ieee", num_stages=1),
    "matmul_f64": matmul(np.float64, np.float64, (16, 16, 48), (16, 16, 16), 1e-12, num_warps=2),
    "matmul_i8": matmul(np.int8, np.int32, (64, 32, 96), (64, 32, 32)),
    "matmul_8_warps": matmul(np.float16, np.float16, (128, 32, 48), (128, 32, 16), num_warps=8),
    "matmul_e5m2": matmul_fp8("fp8e5", 5, 15, ALL_TARGETS),
    "matmul_e4m3": matmul_fp8("fp8e4nv", 4, 7, ("sm_90",)),
    "matmul_e4m3fnuz": matmul_fp8("fp8e4b8", 4, 8, ("gfx942",)),
    "shallow_matmul": persistent_matmul(16, USUAL_TARGETS),
    "mathematics_f32": mathematics(np.float32, 1e-5),
    "mathematics_f64": mathematics(np.float64, 1e-12),
}


def launch_named(name):
    """`add:30` is `add` with 30 blocks, which runs on the same dump."""
    name, _, blocks = name.partition(":")
    return {"add": add, "softmax": softmax, "matmul_f16": matmul_f16}[name](int(blocks)) if blocks else LAUNCHES[name]


def read_dumps():
    """Returns the text of each launch's name and target."""
    with tarfile.open(Path(__file__).with_name("dumps.tar.xz")) as archive:
        return {tuple(Path(each.name).stem.split("-")): archive.extractfile(each).read().decode() for each in archive}
