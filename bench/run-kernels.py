"""run-kernels.py [PYTHON]: times `run` on Triton's kernels, and on grids that grow. It needs NumPy.

With a Python that has Triton, it times Triton's own interpreter too. That one runs the source, and checks nothing.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measure import print_header, print_row

KERNELS = Path(__file__).resolve().parents[1] / "test/Gpu/Inputs/triton"
sys.path.insert(0, str(KERNELS))
from launches import ALL_TARGETS, launch_named, read_dumps  # noqa: E402

DUMPS = read_dumps()
COMPARED = ["softmax", "layer_norm", "scans", "sort", "histogram", "matmul_f16", "attention"]
GROWING = [f"{name}:{blocks * scale}" for name, blocks in [("add", 30), ("softmax", 10), ("matmul_f16", 2)]
           for scale in (1, 10, 100)]


def cost_of(name: str, target: str) -> tuple[float, float]:
    """Returns the seconds of the whole command, and the peak MiB of its largest process."""
    launch = launch_named(name)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "kernel.mlir").write_text(DUMPS[name.partition(":")[0], target])
        command = ["mlir-llvm-lsp", "run", folder / "kernel.mlir", f"--steps={10 ** 11}", f"--save={folder}",
                   *launch.options(folder)]
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        assert process.returncode == 0 and launch.is_right(launch.saved_in(folder)), (name, target)
    return seconds, usage.ru_maxrss / 1024


def triton_seconds(names: list[str]) -> list[str]:
    if not any(sys.argv[1:]):
        return ["" for _ in names]
    printed = subprocess.check_output([sys.argv[1], "-B", KERNELS / "interpret.py", *names], text=True,
                                      env={**os.environ, "TRITON_INTERPRET": "1"})
    return [f"{float(each):.3f}" for each in printed.split()]


def main() -> None:
    print_header("Seconds", *(f"`run`, {target}" for target in ALL_TARGETS), "Triton's interpreter, once started")
    for name, theirs in zip(COMPARED, triton_seconds(COMPARED)):
        print_row(name, *(f"{min(cost_of(name, target)[0] for _ in range(3)):.2f}" if (name, target) in DUMPS else ""
                          for target in ALL_TARGETS), theirs)
    print_header("For sm_80", "Blocks", "Buffers, MiB", "`run`, s", "Peak MiB", "Triton's interpreter, s")
    for name, theirs in zip(GROWING, triton_seconds(GROWING)):
        seconds, peak = cost_of(name, "sm_80")
        buffers = sum(getattr(each, "nbytes", 0) for each in launch_named(name).arguments) / 2 ** 20
        print_row(*name.split(":"), buffers, f"{seconds:.2f}", round(peak), theirs)


if __name__ == "__main__":
    main()
