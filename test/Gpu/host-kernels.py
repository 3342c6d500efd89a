# REQUIRES: numpy
# RUN: rm -rf %t && mkdir %t && cd %t && %numpy %s
"""The `gpu` dialect's reductions, runtime and printing agree with NumPy and Python, for both vendors."""

from pathlib import Path

import numpy as np
from launch import faults, refusal, report, results

SOURCE = (Path(__file__).parent / "Inputs/host-kernels.mlir").read_text()


def saved(name, array):
    np.save(name, array.astype(np.int32))
    return name + ".npy"


def spread(reduce, array, count):
    return reduce(array.reshape(-1, count), axis=1).repeat(count).reshape(array.shape)


rng = np.random.default_rng(2)
wide, rows = rng.integers(-999, 999, (2, 128)), rng.integers(-999, 999, (8, 4))
SUMS = ["--function=sums", "--arg=" + saved("wide", wide), "--arg=i32[4,2,128]=unset"]
ROWS = ["--arg=" + saved("rows", rows), "--arg=i32[8]=unset"]
WANTS_ROWS = "--expect=1:" + saved("row-sums", rows.sum(axis=1)[::-1])
COPIES = ["--function=copies", *ROWS, "--arg=i32[8]=unset"]

for target, lanes in [("", 32), ('[#rocdl.target<chip = "gfx942">]', 64)]:
    text = SOURCE.replace("gpu.module @kernels", "gpu.module @kernels " + target)
    want = np.stack([spread(np.sum, wide, 128), spread(np.sum, wide, lanes), spread(np.max, wide, 4),
                     wide ** (128 // lanes)])
    results(text, *SUMS, "--expect=1:" + saved("sums", want))
    results(text, "--function=total", "--block=43", "--arg=wide.npy", "--arg=i32[2]=unset",
            "--expect=1:" + saved("totals", wide[:, :43].sum(axis=1)))
    results(text, *COPIES, "--arg=32", WANTS_ROWS, "--expect=2:" + saved("filled", np.full(8, 32)), "--leaks")
    told = report(text, "--function=tell", "--arg=3", "--arg=5", "--arg=2.25")
    assert told["stdout"] == "".join("%d: %6.2f %d%%\n" % (thread, 2.25, 5) for thread in range(3)), told
    [(code, line, message)] = faults(text, "--function=tell", "--arg=3", "--arg=2", "--arg=0")
    assert line.startswith("cf.assert") and message == "in thread 2, the assertion 'too many threads' fails", message

results(SOURCE, "--function=rows", *ROWS, "--block=8", "--shared=32", WANTS_ROWS)
assert "known_grid_size" in refusal(SOURCE, *SUMS, "--grid=3")
[(code, line, message)] = faults(SOURCE, *COPIES, "--arg=28")
assert line.startswith("memref.store %sum, %tile") and "thread 7" in message, (line, message)
[(code, line, message)] = faults(SOURCE.replace("gpu.dealloc %a : !rows", "gpu.dealloc %b : memref<8xi32>"),
                                 *COPIES, "--arg=32")
assert line.startswith("gpu.memcpy %out") and "free" in code, (code, line)

# This op of NVVM has no intrinsic, and the module no host.
PTX = """
llvm.func @kernel(%out: !llvm.ptr<1>) attributes {nvvm.kernel} {
  %t = nvvm.read.ptx.sreg.tid.x : i32
  %square = nvvm.inline_ptx "mul.lo.s32 {$w0}, {$r0}, {$r0};" ro(%t : i32) -> i32
  %at = llvm.getelementptr %out[%t] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, i32
  llvm.store %square, %at : i32, !llvm.ptr<1>
  llvm.return
}
"""
results(PTX, "--block=8", "--arg=i32[8]=unset", "--expect=0:" + saved("squares", np.arange(8) ** 2))

# A kernel that has no host needs no --function, and the load that starts its atomic update is no race.
ALONE = """gpu.module @kernels {
  gpu.func @sum(%total: memref<1xi64>) kernel {
    %zero = arith.constant 0 : index
    %thread = gpu.thread_id x
    %term = arith.index_cast %thread : index to i64
    %old = memref.generic_atomic_rmw %total[%zero] : memref<1xi64> {
    ^bb0(%sum: i64):
      %more = arith.addi %sum, %term : i64
      memref.atomic_yield %more : i64
    }
    gpu.return
  }
}
"""
for target in "", '[#rocdl.target<chip = "gfx942">]':
    summed = report(ALONE.replace("@kernels", "@kernels " + target), "--block=100", "--grid=2", "--arg=i64[1]=0")
    assert not summed["diagnostics"] and summed["outputs"][0]["value"] == "[9900]", summed
