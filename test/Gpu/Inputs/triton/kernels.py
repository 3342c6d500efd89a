"""Correct Triton kernels. launches.py has the inputs and the expected outputs of each."""
import triton
import triton.language as tl
from triton.language.extra import libdevice


@triton.jit
def add(out, x, y, n, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    inside = at < n
    total = tl.load(x + at, mask=inside) + tl.load(y + at, mask=inside, eviction_policy="evict_first")
    tl.store(out + at, total, mask=inside)


@triton.jit
def softmax(out, x, n, BLOCK: tl.constexpr):
    columns = tl.arange(0, BLOCK)
    at = tl.program_id(0) * n + columns
    row = tl.load(x + at, mask=columns < n, other=-float("inf"))
    powers = tl.exp(row - tl.max(row, 0))
    tl.store(out + at, powers / tl.sum(powers, 0), mask=columns < n)


@triton.jit
def transpose(out, x, m, n, TILE: tl.constexpr):
    rows = tl.program_id(0) * TILE + tl.arange(0, TILE)
    columns = tl.program_id(1) * TILE + tl.arange(0, TILE)
    tile = tl.load(x + rows[:, None] * n + columns[None, :], mask=(rows[:, None] < m) & (columns[None, :] < n))
    tl.store(out + columns[:, None] * m + rows[None, :], tl.trans(tile),
             mask=(columns[:, None] < n) & (rows[None, :] < m))


@triton.jit
def matmul(out, a, b, m, n, k, BM: tl.constexpr, BN: tl.constexpr, BK: tl.constexpr, PRECISION: tl.constexpr = None,
           TRANSPOSED: tl.constexpr = False):
    rows = tl.program_id(0) * BM + tl.arange(0, BM)
    columns = tl.program_id(1) * BN + tl.arange(0, BN)
    total = tl.zeros((BM, BN), out.dtype.element_ty)
    for start in range(0, k, BK):
        inner = start + tl.arange(0, BK)
        left = tl.load(a + rows[:, None] * k + inner[None, :], mask=(rows[:, None] < m) & (inner[None, :] < k),
                       other=0.0)
        at = columns[None, :] * k + inner[:, None] if TRANSPOSED else inner[:, None] * n + columns[None, :]
        right = tl.load(b + at, mask=(inner[:, None] < k) & (columns[None, :] < n), other=0.0)
        total = tl.dot(left, right, total, input_precision=PRECISION, out_dtype=total.dtype)
    tl.store(out + rows[:, None] * n + columns[None, :], total, mask=(rows[:, None] < m) & (columns[None, :] < n))


@triton.jit
def split_k(out, a, b, k, TILE: tl.constexpr):
    each = tl.arange(0, TILE)
    start = tl.program_id(0) * TILE
    left = tl.load(tl.make_block_ptr(a, (TILE, k), (k, 1), (0, start), (TILE, TILE), (1, 0)),
                   boundary_check=(1,), padding_option="zero")
    right = tl.load(tl.make_block_ptr(b, (k, TILE), (TILE, 1), (start, 0), (TILE, TILE), (1, 0)),
                    boundary_check=(0,), padding_option="zero")
    tl.atomic_add(out + each[:, None] * TILE + each[None, :], tl.dot(left, right), sem="relaxed")


@triton.jit
def attention(out, q, k, v, n, scale, BM: tl.constexpr, BN: tl.constexpr, D: tl.constexpr):
    rows = tl.program_id(0) * BM + tl.arange(0, BM)
    depth = tl.arange(0, D)
    queries = tl.load(q + rows[:, None] * D + depth[None, :])
    peak = tl.full((BM,), -float("inf"), tl.float32)
    weight = tl.zeros((BM,), tl.float32)
    total = tl.zeros((BM, D), tl.float32)
    for start in range(0, n, BN):
        at = (start + tl.arange(0, BN))[:, None] * D + depth[None, :]
        scores = tl.dot(queries, tl.trans(tl.load(k + at))) * scale
        higher = tl.maximum(peak, tl.max(scores, 1))
        powers = tl.exp2(scores - higher[:, None])
        decay = tl.exp2(peak - higher)
        weight = weight * decay + tl.sum(powers, 1)
        total = tl.dot(powers.to(tl.float16), tl.load(v + at), total * decay[:, None])
        peak = higher
    tl.store(out + rows[:, None] * D + depth[None, :], total / weight[:, None])


@triton.jit
def argmax(places, least, x, n, ROWS: tl.constexpr, BLOCK: tl.constexpr):
    rows, columns = tl.arange(0, ROWS), tl.arange(0, BLOCK)
    tile = tl.load(x + rows[:, None] * n + columns[None, :], mask=columns[None, :] < n, other=-float("inf"))
    tl.store(places + rows, tl.argmax(tile, 1))
    tl.store(least + columns, tl.min(tile, 0), mask=columns < n)


@triton.jit
def integer_sums(by_row, by_column, whole, x, ROWS: tl.constexpr, COLUMNS: tl.constexpr):
    rows, columns = tl.arange(0, ROWS), tl.arange(0, COLUMNS)
    tile = tl.load(x + rows[:, None] * COLUMNS + columns[None, :])
    tl.store(by_row + rows, tl.sum(tile, 1))
    tl.store(by_column + columns, tl.xor_sum(tile, 0))
    tl.store(whole, tl.max(tile.to(tl.int32)))


@triton.jit
def merge_moments(mean, squares, count, other_mean, other_squares, other_count):
    step, both = other_mean - mean, count + other_count
    share = tl.where(both == 0, 0.0, other_count / both)
    return mean + step * share, squares + other_squares + step * step * count * share, both


@triton.jit
def layer_norm(out, x, n, BLOCK: tl.constexpr):
    columns = tl.arange(0, BLOCK)
    at = tl.program_id(0) * n + columns
    row = tl.load(x + at, mask=columns < n, other=0.0).to(tl.float32)
    mean, squares, count = tl.reduce((row, tl.zeros_like(row), (columns < n).to(tl.float32)), 0, merge_moments)
    tl.store(out + at, (row - mean) * tl.rsqrt(squares / count + 1e-5), mask=columns < n)


@triton.jit
def compose(factor, term, next_factor, next_term):
    return factor * next_factor, term * next_factor + next_term


@triton.jit
def scans(down, back, recurrence, x, ROWS: tl.constexpr, COLUMNS: tl.constexpr):
    at = tl.arange(0, ROWS)[:, None] * COLUMNS + tl.arange(0, COLUMNS)[None, :]
    tile = tl.load(x + at)
    tl.store(down + at, tl.cumsum(tile, 0))
    tl.store(back + at, tl.cumsum(tile, 1, reverse=True))
    halves = tl.full((ROWS, COLUMNS), 0.5, tl.float64)
    tl.store(recurrence + at, tl.associative_scan((halves, tile.to(tl.float64)), 1, compose)[1])


@triton.jit
def sort(out, x, BLOCK: tl.constexpr):
    at = tl.arange(0, BLOCK)
    tl.store(out + at, tl.sort(tl.load(x + at), descending=True))


@triton.jit
def histogram(out, x, n, BLOCK: tl.constexpr, BINS: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.atomic_add(out + tl.arange(0, BINS), tl.histogram(tl.load(x + at, mask=at < n), BINS, mask=at < n))


@triton.jit
def gather(out, woven, x, places, stride, BLOCK: tl.constexpr):
    at = tl.arange(0, BLOCK)
    values = tl.load(x + at * stride, cache_modifier=".cg")
    chosen = tl.gather(values, tl.load(places + at), 0)
    tl.store(out + at, chosen, cache_modifier=".cs")
    tl.store(woven + tl.arange(0, 2 * BLOCK), tl.interleave(values, chosen))


@triton.jit
def atomics(highest, lowest, bits, halves, counter, x, n, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    inside = at < n
    values = tl.load(x + at, mask=inside)
    tl.atomic_max(highest + at % 8, values, mask=inside, sem="relaxed")
    tl.atomic_min(lowest + at % 8, values.to(tl.int64), mask=inside)
    tl.atomic_xor(bits + at % 8, at * at, mask=inside, sem="release", scope="sys")
    tl.atomic_add(halves + at % 8, tl.full((BLOCK,), 1, tl.float16), mask=inside, sem="relaxed")
    tl.atomic_add(counter, 3)


@triton.jit
def locked_sum(out, lock, x, BLOCK: tl.constexpr):
    at = tl.arange(0, BLOCK)
    values = tl.load(x + tl.program_id(0) * BLOCK + at)
    while tl.atomic_cas(lock, 0, 1) == 1:
        pass
    tl.store(out + at, tl.load(out + at) + values)
    tl.debug_barrier()
    tl.atomic_xchg(lock, 0)


@triton.jit
def last_block_sums(out, partial, arrived, x, BLOCK: tl.constexpr, BLOCKS: tl.constexpr):
    tl.store(partial + tl.program_id(0), tl.sum(tl.load(x + tl.program_id(0) * BLOCK + tl.arange(0, BLOCK))))
    tl.debug_barrier()
    if tl.atomic_add(arrived, 1) == tl.num_programs(0) - 1:
        tl.store(out, tl.sum(tl.load(partial + tl.arange(0, BLOCKS), volatile=True)))


@triton.jit
def random(bits, uniform, seed, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(bits + at, tl.randint(seed, at))
    tl.store(uniform + at, tl.rand(seed, at))


@triton.jit
def mathematics(out, x, BLOCK: tl.constexpr):
    at = tl.arange(0, BLOCK)
    v = tl.load(x + at)
    results = (tl.sin(v), tl.cos(v), tl.log(v), tl.log2(v), tl.exp(v), tl.sqrt(v), tl.rsqrt(v), tl.erf(v),
               tl.sigmoid(v), tl.floor(v), tl.ceil(v), tl.fma(v, v, v), v % 0.75, tl.clamp(v, 1.0, 2.0),
               libdevice.tanh(v), libdevice.pow(v, v), libdevice.atan2(v, 1 - v), libdevice.log1p(v),
               libdevice.expm1(v), libdevice.asinh(v))
    for row in tl.static_range(len(results)):
        tl.store(out + row * BLOCK + at, results[row])


@triton.jit
def conversions(out, x, BLOCK: tl.constexpr):
    at = tl.arange(0, BLOCK)
    v = tl.load(x + at)
    results = (v.to(tl.float16), v.to(tl.bfloat16), v.to(tl.float16, fp_downcast_rounding="rtz"),
               v.to(tl.bfloat16, fp_downcast_rounding="rtz"), v.to(tl.float8e5), v.to(tl.int8),
               v.to(tl.int8).to(tl.bfloat16), v.to(tl.bfloat16) * v.to(tl.bfloat16), tl.div_rn(v, 3.0),
               tl.sqrt_rn(tl.abs(v)))
    for row in tl.static_range(len(results)):
        tl.store(out + row * BLOCK + at, results[row].to(tl.float32))


@triton.jit(noinline=True)
def collatz_steps(value):
    steps = 0
    while value != 1:
        if value % 2 == 0:
            value //= 2
        else:
            value = 3 * value + 1
        steps += 1
    return steps


@triton.jit(noinline=True)
def sum_of_first(x, count):
    at = tl.arange(0, 128)
    return tl.sum(tl.load(x + at, mask=at < count, other=0))


@triton.jit
def control_flow(out, x, n):
    if tl.program_id(0) >= n:
        return
    for item in range(tl.program_id(0), n, tl.num_programs(0)):
        tl.store(out + item, sum_of_first(x, collatz_steps(item + 1)) - sum_of_first(x, item))


@triton.jit
def batched_matmul(out, a, b, BATCH: tl.constexpr, TILE: tl.constexpr):
    each = tl.arange(0, TILE)
    at = (tl.arange(0, BATCH)[:, None, None] * TILE + each[None, :, None]) * TILE + each[None, None, :]
    tl.store(out + at, tl.dot(tl.load(a + at), tl.permute(tl.load(b + at), (0, 2, 1))))


@triton.jit
def persistent_matmul(out, a, packed, tiles, k, BM: tl.constexpr, BN: tl.constexpr, BK: tl.constexpr):
    """Each byte of `packed` holds two weights of four bits."""
    columns = tl.arange(0, BN)
    for tile in tl.range(tl.program_id(0), tiles, tl.num_programs(0), flatten=True):
        rows = tile * BM + tl.arange(0, BM)
        total = tl.zeros((BM, BN), tl.float32)
        for start in range(0, k, BK):
            inner = start + tl.arange(0, BK)
            pairs = tl.load(packed + inner[:, None] * (BN // 2) + tl.arange(0, BN // 2)[None, :])
            weights = tl.interleave(pairs & 15, pairs >> 4).to(tl.float16)
            total = tl.dot(tl.load(a + rows[:, None] * k + inner[None, :]), weights, total)
        tl.store(out + rows[:, None] * BN + columns[None, :], tl.maximum(total, 0))


@triton.jit
def compact(out, count, x, n, BLOCK: tl.constexpr):
    """Keeps the positive values. Its loop is pipelined though it has no product."""
    kept = 0
    for start in tl.range(0, n, BLOCK, num_stages=3):
        at = start + tl.arange(0, BLOCK)
        values = tl.load(x + at, mask=at < n, other=0.0)
        wanted = (values > 0).to(tl.int32)
        tl.store(out + kept + tl.cumsum(wanted) - 1, values, mask=values > 0)
        kept += tl.sum(wanted)
    tl.store(count, kept)


@triton.jit
def reverse_in_place(x, flags, BLOCK: tl.constexpr):
    at = tl.arange(0, BLOCK)
    values = tl.load(x + BLOCK - 1 - at)
    tl.debug_barrier()
    tl.store(x + at, values)
    tl.store(flags + at, tl.flip(values > 0, 0))
