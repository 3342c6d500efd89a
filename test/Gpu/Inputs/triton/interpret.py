"""interpret.py NAME[:BLOCKS]...: prints the seconds that Triton's own interpreter takes for each launch.

It needs TRITON_INTERPRET=1, and no PyTorch.
"""
import sys
import time

import numpy as np
from triton.runtime.interpreter import GridExecutor

import kernels
from launches import launch_named


class Tensor:
    """Has what Triton's interpreter asks of a tensor that is on the host already."""

    def __init__(self, array):
        self.array, self.dtype = array, array.dtype.name

    def data_ptr(self):
        return self.array.ctypes.data


def seconds_of(launch):
    arguments = [Tensor(each.copy()) if isinstance(each, np.ndarray) else each for each in launch.arguments]
    start = time.perf_counter()
    getattr(kernels, launch.kernel)[launch.grid](*arguments, **launch.settings)
    seconds = time.perf_counter() - start
    assert launch.is_right([each.array for each in arguments[:len(launch.expected)]]), launch.kernel
    return seconds


if __name__ == "__main__":
    GridExecutor._init_args_hst = lambda _self, arguments, keywords: (arguments, keywords)
    GridExecutor._restore_args_dev = lambda *_: None
    for name in sys.argv[1:]:
        # The first launch of a kernel also rewrites its source.
        print(min(seconds_of(launch_named(name)) for _ in range(2)))
