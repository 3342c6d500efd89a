"""compile.py FOLDER [NAME...]: writes the last MLIR of each launch for each of its targets. It needs no GPU."""
import sys
from pathlib import Path

import numpy as np
import triton
from triton._C.libtriton import llvm
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource

import kernels
from launches import LAUNCHES

TARGETS = {"sm_80": GPUTarget("cuda", 80, 32), "sm_90": GPUTarget("cuda", 90, 32),
           "gfx942": GPUTarget("hip", "gfx942", 64)}


class Lowered(Exception):
    """Ends a compilation where it would leave MLIR."""


def stop(module, _context):
    raise Lowered(str(module))


def type_of(value):
    if isinstance(value, np.ndarray):
        return f"*{'fp' if value.dtype.kind == 'f' else value.dtype.kind}{8 * value.itemsize}"
    return "fp32" if isinstance(value, float) else "i32"


def promises_about(value, target):
    """Returns what Triton's launcher would tell the compiler about an argument."""
    if isinstance(value, np.ndarray):
        return [["tt.divisibility", 16]] + [["tt.pointer_range", 32]] * (target.backend == "hip")
    return [["tt.divisibility", 16]] * (isinstance(value, int) and value % 16 == 0)


def lowered(launch, target):
    kernel = getattr(kernels, launch.kernel)
    constants = {each.name: launch.settings.get(each.name, each.default) for each in kernel.params if each.is_constexpr}
    types = [f"*{launch.types[index]}" if index in launch.types else type_of(value)
             for index, value in enumerate(launch.arguments)]
    signature = dict(zip(kernel.arg_names, types + ["constexpr"] * len(constants), strict=True))
    promises = {(index,): promises_about(value, target) for index, value in enumerate(launch.arguments)}
    options = {name: value for name, value in launch.settings.items() if name.islower()}
    try:
        triton.compile(ASTSource(kernel, signature, constants, promises), target=target, options=options)
    except Lowered as done:
        return str(done).replace(str(Path(kernels.__file__).parent), "/src")
    raise AssertionError(f"{launch.kernel} came from Triton's cache")


if __name__ == "__main__":
    llvm.to_module = stop
    for name in sys.argv[2:] or LAUNCHES:
        for target in LAUNCHES[name].targets:
            Path(sys.argv[1], f"{name}-{target}.mlir").write_text(lowered(LAUNCHES[name], TARGETS[target]))
